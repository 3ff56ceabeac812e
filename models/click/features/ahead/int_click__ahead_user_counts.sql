-- One row per impression of a fold: its device's impressions in the whole of its day, hour, ten minutes and visit.
{{ partition_by('user_key', of='int_click__visits', fan_out=5) }}

with visits as (select * from {{ ref('int_click__visits') }}),

next_moments as (
    select user_key, moment_key as instant_ms, ahead_position
    from {{ ref('int_click__ahead_next') }}
),

shown as (select * from visits inner join next_moments using (user_key, instant_ms))

{{ click_counts('shown', {
    'ahead_user_day_impressions': ['user_key', 'day_key'],
    'ahead_user_position_day_impressions': ['user_key', 'position', 'day_key'],
    'ahead_user_guid_item_day_impressions': ['user_key', 'guid_key', 'item_key', 'day_key'],
    'ahead_user_next_position_day_impressions': ['user_key', 'ahead_position', 'day_key'],
    'ahead_user_slot_impressions': ['user_key', 'hour_key', 'ten_minute_slot'],
    'ahead_user_position_slot_impressions': ['user_key', 'position', 'hour_key', 'ten_minute_slot'],
    'ahead_user_network_slot_impressions': ['user_key', 'network', 'hour_key', 'ten_minute_slot'],
    'ahead_user_network_hour_impressions': ['user_key', 'network', 'hour_key'],
    'ahead_user_position_visit_impressions': ['user_key', 'position', 'visit_key'],
    'ahead_user_moment_impressions': ['user_key', 'instant_ms'],
}) }}
