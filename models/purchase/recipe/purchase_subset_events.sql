-- Step 1 of 5. One row per event on P, the subset of items to predict. Without a file of them, P is every item.
{{ config(materialized='view') }}

with events as (select * from {{ ref('stg_log__events') }}),

subset as (select * from {{ ref('stg_purchase__subset') }}),

-- The item file has a row for each of an item's locations, so an inner join would multiply events.
on_subset as (
    select events.*
    from events
    semi join subset
        on events.item_key = subset.item_key and coalesce(events.category_key = subset.category_key, true)

    union all

    select * from events
    where (select count(*) from subset) = 0
)

select
    {{ id_of('on_subset.user_key') }} as user_id,
    {{ id_of('on_subset.item_key') }} as item_id,
    {{ id_of('on_subset.category_key') }} as category_id,
    on_subset.kind as behavior,
    {{ date_of_day('on_subset.day') }} as date,
    {{ quotient('on_subset.minute', 60) }} - on_subset.day * 24 as hour,
    on_subset.geohash,
    on_subset.user_key,
    on_subset.item_key,
    on_subset.category_key,
    on_subset.day,
    on_subset.minute
from on_subset
{{ join_ids('log', 'on_subset.user_key') }}
{{ join_ids('log', 'on_subset.item_key') }}
{{ join_ids('log', 'on_subset.category_key') }}
