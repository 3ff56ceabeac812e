-- One row per impression of a fold: its video's and its account's impressions in the whole of its day or ten minutes.
{{ partition_by('day_key', of='int_click__impressions', fan_out=3) }}

with shown as (
    select fold_id, impression_key, user_key, item_key, guid_key, position, day_key, hour_key, ten_minute_slot
    from {{ ref('int_click__impressions') }}
    where {{ click_is_on_fold_days() }}
)

{{ click_counts('shown', {
    'ahead_item_day_impressions': ['item_key', 'day_key'],
    'ahead_item_position_day_impressions': ['item_key', 'position', 'day_key'],
    'ahead_guid_day_impressions': ['guid_key', 'day_key'],
    'ahead_guid_slot_impressions': ['guid_key', 'day_key', 'hour_key', 'ten_minute_slot'],
}) }}
