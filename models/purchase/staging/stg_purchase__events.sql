-- One row per usable event before the cutoff. Repeated rows are repeated actions, and stay.
-- `predict` keeps the days whose digest is unchanged, so a new input to this model belongs in stg_purchase__days too.
{{ keep_days(digests='stg_purchase__days') }}

with events as ({{ labelled_events('purchase') }}),

calendar as (select * from {{ ref('stg_purchase__calendar') }}),

items as (select * from {{ ref('stg_purchase__items') }}),

-- P is joined on item and category, or on the item alone where either side has no category.
subset_pairs as (select distinct item_key, category_key from {{ ref('stg_purchase__subset') }}),

categorised as (
    select
        events.user_key,
        events.item_key,
        coalesce(events.category_key, items.category_key) as category_key,
        case when items.category_key is not null then coalesce(events.category_key, items.category_key) end
            as subset_category_key,
        events.kind,
        events.day,
        {{ quotient('events.local_ms', 60000) }} as minute,
        events.geohash
    from events
    left join items on events.item_key = items.item_key
    where
        events.set_aside is null
        and {{ in_new_days('events.day') }}
        and events.day >= (select first_day from calendar)
        and events.day < (select least(cutoff_day, last_day + 1) from calendar)
)

select
    categorised.user_key,
    categorised.item_key,
    categorised.category_key,
    categorised.kind,
    categorised.day,
    categorised.minute,
    categorised.geohash,
    subset_pairs.item_key is not null or (select count(*) = 0 from {{ ref('stg_purchase__subset') }}) as in_subset
from categorised
left join subset_pairs
    on
        categorised.item_key = subset_pairs.item_key
        and categorised.subset_category_key is not distinct from subset_pairs.category_key
