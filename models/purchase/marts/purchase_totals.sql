-- One row for all items (D) and one for the subset (P).
{{ config(materialized='view') }}

with pairs as (
    select
        in_subset,
        user_key,
        item_key,
        sum(views + favorites + carts + buys) as events,
        sum(buys) as buys
    from {{ ref('int_purchase__pair_days') }}
    group by in_subset, user_key, item_key
),

scoped as (
    select 'D' as scope, * from pairs
    union all
    select 'P' as scope, * from pairs where in_subset
)

select
    scope,
    cast(sum(events) as bigint) as events,
    cast(sum(buys) as bigint) as purchases,
    count(distinct (user_key, item_key)) as pairs,
    count(distinct user_key) as users,
    count(distinct item_key) as items
from scoped
group by scope
