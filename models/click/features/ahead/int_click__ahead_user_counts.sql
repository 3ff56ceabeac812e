-- One row per impression of a fold: its device's impressions in the whole of its day, hour, ten minutes and visit.
{{ partition_by('user_key', of='int_click__visits', fan_out=4) }}

with visits as (select * from {{ ref('int_click__visits') }} where {{ in_partition('user_key') }}),

next_moments as (
    select user_key, moment_key as instant_ms, ahead_position
    from {{ ref('int_click__ahead_next') }}
    where {{ in_partition('user_key') }}
),

hour_after as (
    select
        user_key,
        network,
        hour_key - 1 as hour_key,
        cast(count(*) as int) as impressions
    from visits
    group by 1, 2, 3
)

select
    fold_id,
    impression_key,
    user_key,
    {{ click_count('user_key, day_key') }} as ahead_user_day_impressions,
    {{ click_count('user_key, position, day_key') }} as ahead_user_position_day_impressions,
    {{ click_count('user_key, guid_key, item_key, day_key') }} as ahead_user_guid_item_day_impressions,
    {{ click_count('user_key, ahead_position, day_key') }} as ahead_user_next_position_day_impressions,
    {{ click_count('user_key, hour_key, ten_minute_slot') }} as ahead_user_slot_impressions,
    {{ click_count('user_key, position, hour_key, ten_minute_slot') }} as ahead_user_position_slot_impressions,
    {{ click_count('user_key, network, hour_key, ten_minute_slot') }} as ahead_user_network_slot_impressions,
    {{ click_count('user_key, network, hour_key') }} as ahead_user_network_hour_impressions,
    coalesce(hour_after.impressions, 0) as ahead_user_network_next_hour_impressions,
    {{ click_count('user_key, position, visit_key') }} as ahead_user_position_visit_impressions,
    {{ click_count('user_key, instant_ms') }} as ahead_user_moment_impressions
from visits
inner join next_moments using (user_key, instant_ms)
left join hour_after using (user_key, network, hour_key)
qualify fold_id is not null
