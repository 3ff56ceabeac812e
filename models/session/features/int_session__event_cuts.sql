-- One row per held-out session of an own log whose visitors do not return, cut after a random event. Only open sessions
-- have a future there, and one moment a day would find too few of them.
{{ config(tags=['fold_design']) }}

with backtest as (
    select cutoffs.cutoff_ms
    from {{ ref('stg_session__cutoffs') }} as cutoffs
    cross join {{ ref('stg_session__traits') }} as traits
    where cutoffs.is_backtest and not traits.is_contest and not traits.visitors_return
),

held_out as (
    select sessions.*
    from {{ ref('stg_session__sessions') }} as sessions
    inner join backtest on sessions.end_ms >= backtest.cutoff_ms
    where sessions.events > 1
),

long_session as (select percentile_cont(0.8) within group (order by events) as events from held_out),

-- The live moment falls in a long session more often than in a short one. So does this cut, which may miss a short one.
drawn as (
    select
        held_out.session_key,
        held_out.events,
        1 + floor(
            {{ stable_draw('held_out.session_key', salt='cut') }} * (greatest(held_out.events, long_session.events) - 1)
        ) as last_position
    from held_out
    cross join long_session
)

select
    true as is_backtest,
    events.instant_ms + 1 as cut_ms,
    events.session_key,
    cast(null as bigint) as user_key,
    events.instant_ms as last_ms,
    events.position as last_position,
    true as is_open
from {{ ref('stg_session__events') }} as events
inner join drawn on events.session_key = drawn.session_key and events.position = drawn.last_position
where drawn.last_position < drawn.events
