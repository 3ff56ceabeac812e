-- One row per user, item of P and day of purchase, with the users and items that today's settings exclude.
{{ config(materialized='view') }}

with subset as (select * from {{ ref('stg_purchase__subset') }}),

purchases as (
    select user_key, item_key, day, revenue
    from {{ ref('int_purchase__pair_days') }}
    where buys > 0 and in_subset

    union all

    select user_key, item_key, day, {{ amount_sum('revenue') }} as revenue
    from {{ ref('stg_log__excluded_events') }}
    where
        kind = 'buy'
        and (item_key in (select subset.item_key from subset) or (select count(*) = 0 from subset))
    group by user_key, item_key, day
)

select
    {{ id_of('purchases.user_key') }} as user_id,
    {{ id_of('purchases.item_key') }} as item_id,
    {{ date_of_day('purchases.day') }} as date,
    purchases.revenue
from purchases
{{ join_ids('purchase', 'purchases.user_key') }}
{{ join_ids('purchase', 'purchases.item_key') }}
