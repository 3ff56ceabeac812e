-- One row per device and moment: its next impression, which is the one at the lowest position of the next moment.
{{ partition_by('user_key', of='int_click__impressions', fan_out=2) }}

select
    user_key,
    instant_ms as moment_key,
    {{ click_log_gap('(lag(instant_ms) over backwards) - instant_ms') }} as ahead_log_gap,
    lag(position) over backwards as ahead_position,
    lag(network) over backwards as ahead_network,
    cast(sqrt(power((lag(lng) over backwards) - lng, 2) + power((lag(lat) over backwards) - lat, 2)) as float)
        as ahead_distance,
    {{ click_gaps('ahead_user_gap', [2, 3, 4, 5, 8, 10, 20, 30, 50], 'backwards') }}
from {{ ref('int_click__impressions') }}
window
    backwards as (
        partition by user_key
        order by instant_ms desc, position desc nulls first, network desc, lng desc nulls first, lat desc nulls first
    )
qualify {{ click_first_of_moment('backwards') }}
