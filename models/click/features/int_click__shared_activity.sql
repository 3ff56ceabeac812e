-- One row per impression of a fold: how often its video and its account had been seen until then, on any device.
-- No rows without click_running_counts.
{{ partition_by('day_key', of='int_click__impressions', fan_out=3) }}

select
    fold_id,
    impression_key,
    user_key,
    day_key,
    {{ click_anyone_so_far('item_key, day_key') }} as item_day_so_far,
    {{ click_anyone_so_far('item_key, position, day_key') }} as item_position_day_so_far,
    case when guid_key is not null then {{ click_anyone_so_far('guid_key, day_key') }} end as guid_day_so_far,
    case
        when guid_key is not null then {{ click_anyone_so_far('guid_key, day_key, hour_key, ten_minute_slot') }}
    end as guid_slot_so_far
from {{ ref('int_click__impressions') }}
where {{ click_is_on_fold_days() }} and {{ click_counts_so_far() }}
qualify fold_id is not null
