-- One row for all items (D) and one for the subset (P).
{{ config(materialized='view') }}

{% for scope, condition in [('D', 'true'), ('P', 'in_subset')] %}
    select
        '{{ scope }}' as scope,
        cast(sum(events) as bigint) as events,
        cast(sum(buys) as bigint) as purchases,
        count(*) as pairs,
        count(distinct user_key) as users,
        count(distinct item_key) as items
    from (
        select
            user_key,
            item_key,
            sum(views + favorites + carts + buys) as events,
            sum(buys) as buys
        from {{ ref('int_purchase__pair_days') }}
        where {{ condition }}
        group by user_key, item_key
    ) as pairs
    having count(*) > 0
    {{ 'union all' if not loop.last }}
{% endfor %}
