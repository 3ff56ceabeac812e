-- One row for all items (D) and one for the subset (P).
{{ config(materialized='view') }}

with pairs as (
    select
        user_key,
        item_key,
        bool_or(in_subset) as in_subset,
        sum(views + favorites + carts + buys) as events,
        sum(buys) as buys,
        sum(case when in_subset then views + favorites + carts + buys end) as subset_events,
        sum(case when in_subset then buys end) as subset_buys
    from {{ ref('int_purchase__pair_days') }}
    group by user_key, item_key
),

scoped as (
    select 'D' as scope, user_key, item_key, events, buys from pairs
    union all
    select 'P' as scope, user_key, item_key, subset_events, subset_buys from pairs where in_subset
)

select
    scope,
    cast(sum(events) as bigint) as events,
    cast(sum(buys) as bigint) as purchases,
    count(*) as pairs,
    count(distinct user_key) as users,
    count(distinct item_key) as items
from scoped
group by scope
