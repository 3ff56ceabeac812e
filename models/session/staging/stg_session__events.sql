-- One row per session and position.
-- depends_on: {{ ref('stg_session__refusals') }}
{{ partition_by('session_key', of='stg_session__sessions', fan_out='2 * events') }}

with events as (select * from {{ ref('stg_session__sessionized') }})

select
    session_key,
    cast(row_number() over in_order as int) as position,
    item_key,
    event_type,
    instant_ms,
    lag(event_type) over in_order as previous_type,
    case when day = lag(day) over in_order then lag(item_key) over in_order end as previous_item_key
from events
window in_order as (partition by session_key order by instant_ms, sequence nulls last, item_key, event_type)
