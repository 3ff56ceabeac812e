-- One row per impression of a fold: its video's and its account's impressions in the whole of its day or ten minutes.
{{ partition_by('day_key', of='int_click__impressions', fan_out=3) }}

select
    fold_id,
    impression_key,
    user_key,
    {{ click_count('item_key, day_key') }} as ahead_item_day_impressions,
    {{ click_count('item_key, position, day_key') }} as ahead_item_position_day_impressions,
    case when guid_key is not null then {{ click_count('guid_key, day_key') }} end as ahead_guid_day_impressions,
    case
        when guid_key is not null then {{ click_count('guid_key, hour_key, ten_minute_slot') }}
    end as ahead_guid_slot_impressions
from {{ ref('int_click__impressions') }}
where {{ in_partition('day_key') }} and day_key >= (select min(folds.first_day) from {{ ref('click_folds') }} as folds)
qualify fold_id is not null
