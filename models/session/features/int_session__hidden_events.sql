-- One row per backtest fold, session and event after its cut that the labels come from.
with targets as (select * from {{ ref('int_session__targets') }} where is_backtest),

asked as (
    select
        *,
        session_key as target
    from targets
    where cut_ms is not null
),

later as ({{ session_later_events('asked', ref('stg_session__events'), ref('stg_session__sessions')) }})

select fold_id, target as session_key, position, item_key, event_type, is_next_visit
from later

union all

select targets.fold_id, events.session_key, events.position, events.item_key, events.event_type, null
from {{ ref('stg_session__cut_events') }} as events
inner join targets on events.session_key = targets.session_key
where events.is_backtest and events.is_hidden
