{% set fallback %}
    (
        select case when sum(carts) > 0 then 'carted_not_bought' else 'decayed_frequency' end
        from {{ ref('int_log__days') }}
    )
{% endset %}

{{ method_choice('purchase', fallback) }}
