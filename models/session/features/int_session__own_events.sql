-- One row per cutoff, target session and event that it may see of its own visitor.
{{ config(materialized='view') }}

with targets as (select * from {{ ref('int_session__targets') }}),

events as (select * from {{ ref('stg_session__events') }}),

sessions as (select * from {{ ref('stg_session__sessions') }}),

-- The next visit need not take up where the last one left off, so it also draws on those before. A session of one
-- instant counts as over: in a log of dates alone, that is every session.
earlier_visits as (
    select
        targets.is_backtest,
        targets.session_key,
        targets.last_ms,
        earlier.session_key as earlier_key
    from targets
    inner join sessions on targets.session_key = sessions.session_key
    inner join sessions as earlier
        on
            targets.user_key = earlier.user_key
            and targets.session_key != earlier.session_key
            and targets.last_ms >= earlier.user_known_ms
    where not targets.is_open or targets.last_ms = sessions.start_ms
    qualify row_number() over (
        partition by targets.is_backtest, targets.session_key order by earlier.start_ms desc, earlier.session_key desc
    ) <= 5
)

select known.is_backtest, known.session_key, known.position, known.item_key, known.event_type, known.instant_ms
from {{ ref('int_session__known_events') }} as known
inner join targets on known.is_backtest = targets.is_backtest and known.session_key = targets.session_key
where targets.cut_ms is null

union all

select targets.is_backtest, targets.session_key, events.position, events.item_key, events.event_type, events.instant_ms
from events
inner join targets on events.session_key = targets.session_key and events.position <= targets.last_position
where targets.cut_ms is not null

union all

select
    earlier_visits.is_backtest,
    earlier_visits.session_key,
    1 - cast(row_number() over (
        partition by earlier_visits.is_backtest, earlier_visits.session_key
        order by events.instant_ms desc, events.session_key desc, events.position desc
    ) as int) as position,
    events.item_key,
    events.event_type,
    events.instant_ms
from events
inner join earlier_visits
    on events.session_key = earlier_visits.earlier_key and events.instant_ms <= earlier_visits.last_ms
