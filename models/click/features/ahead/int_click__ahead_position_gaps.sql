-- One row per device, position and moment of a fold: the time until its later impressions at that position.
{{ partition_by('user_key', of='int_click__visits') }}

select
    user_key,
    position,
    instant_ms as moment_key,
    {{ click_gaps('ahead_user_position_gap', [1, 2], 'backwards') }}
from {{ ref('int_click__visits') }}
where position is not null
window backwards as (partition by user_key, position order by instant_ms desc, fold_id asc nulls last)
qualify fold_id is not null and {{ click_first_of_moment('backwards') }}
