{% set fallback %}
    (
        select case
            when {{ click_looks_ahead() }} then 'long_next_gap'
            when count(distinct position) > 1 then 'position_rate'
            else 'user_rate_yesterday'
        end
        from {{ ref('stg_click__hours') }}
        where set_aside is null and labelled > 0
    )
{% endset %}

{{ method_choice('click', fallback) }}
