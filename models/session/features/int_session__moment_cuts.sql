-- One row per cutoff and session of an own log that is asked about at a moment: the latest session of each visitor who
-- was active just before, and may still do something. The live moment is the end of the log. Where visitors return,
-- the backtest asks at the same time of each held-out day, and so meets the same mix of open and ended sessions.
{{ config(tags=['fold_design']) }}
{% set active_ms = whole_setting('session_active_hours') * 3600000 %}

with cutoffs as (select * from {{ ref('stg_session__cutoffs') }}),

traits as (select * from {{ ref('stg_session__traits') }}),

moments as (
    select
        cutoffs.is_backtest,
        cutoffs.cutoff_ms + steps.n * coalesce(cutoffs.step_ms, 0) as cut_ms
    from cutoffs
    inner join {{ numbers(session_max_steps()) }} as steps on steps.n < coalesce(cutoffs.steps, 1)
    cross join traits
    where not traits.is_contest and (traits.visitors_return or not cutoffs.is_backtest)
),

begun as (
    select
        moments.is_backtest,
        moments.cut_ms,
        sessions.session_key,
        case when sessions.user_known_ms < moments.cut_ms then sessions.user_key end as user_key
    from {{ ref('stg_session__sessions') }} as sessions
    inner join moments on sessions.start_ms < moments.cut_ms and sessions.end_ms >= moments.cut_ms - {{ active_ms }}
),

active as (
    select
        begun.is_backtest,
        begun.cut_ms,
        begun.session_key,
        begun.user_key,
        max(events.instant_ms) as last_ms,
        max(events.position) as last_position
    from {{ ref('stg_session__events') }} as events
    inner join begun on events.session_key = begun.session_key and events.instant_ms < begun.cut_ms
    group by begun.is_backtest, begun.cut_ms, begun.session_key, begun.user_key
    having max(events.instant_ms) >= begun.cut_ms - {{ active_ms }}
),

latest as (
    select
        *,
        cut_ms - last_ms <= {{ whole_setting('session_gap_minutes') * 60000 }} as is_open
    from active
    qualify
        user_key is null
        or row_number() over (partition by cut_ms, user_key order by last_ms desc, session_key desc) = 1
)

select latest.*
from latest
cross join traits
where latest.is_open or latest.user_key is not null or traits.ids_outlast_visits
-- A session that qualifies at several moments is asked about once. A visit is open at one of them at most, and drawing
-- lots for that one too would leave the backtest short of open sessions.
qualify row_number() over (
    partition by latest.is_backtest, latest.session_key
    order by
        latest.is_open and not traits.ids_outlast_visits desc,
        {{ stable_draw('latest.session_key', 'latest.cut_ms', salt='moment') }} asc,
        latest.cut_ms asc
) = 1
