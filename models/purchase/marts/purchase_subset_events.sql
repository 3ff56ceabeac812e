-- One row per event on the item subset P. An item with many locations still counts once.
{{ config(materialized='view') }}

select
    {{ id_of('events.user_key') }} as user_id,
    {{ id_of('events.item_key') }} as item_id,
    {{ id_of('events.category_key') }} as category_id,
    events.kind as behavior,
    {{ date_of_day('events.day') }} as date,
    {{ quotient('events.minute', 60) }} - events.day * 24 as hour,
    events.geohash
from {{ ref('stg_purchase__events') }} as events
{{ join_ids('purchase', 'events.user_key') }}
{{ join_ids('purchase', 'events.item_key') }}
{{ join_ids('purchase', 'events.category_key') }}
where events.in_subset
