{% set fallback %}
    (
        select case
            when {{ click_looks_ahead() }} then 'long_next_gap'
            when count(position) > 1 then 'position_rate'
            else 'user_rate_yesterday'
        end
        from {{ ref('click_positions') }}
        where labelled > 0
    )
{% endset %}

{{ method_choice('click', fallback) }}
