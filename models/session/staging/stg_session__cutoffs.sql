-- One row for the live prediction, and one for the backtest where the log is long enough for it.
with days as (
    select
        day,
        sum(events) as events
    from {{ ref('stg_session__census') }}
    where set_aside is null
    group by day
),

span as ({{ day_span('days') }}),

-- A wrong clock must not move the end of the log. The slack allows for time zones, and for a day just begun.
sessions as (
    select sessions.*
    from {{ ref('stg_session__sessions') }} as sessions
    cross join span
    where
        sessions.is_test
        or span.last_day is null
        or (sessions.start_ms / 86400000 > span.first_day - 2 and sessions.end_ms / 86400000 < span.last_day + 3)
),

files as (select * from {{ ref('stg_session__files') }}),

totals as (
    select
        count_if(is_test) as test_sessions,
        count_if(not is_test and events > 1) as whole_sessions,
        min(start_ms) as first_ms,
        max(start_ms) as last_start_ms,
        max(end_ms) as last_ms
    from sessions
),

layout as (
    select
        bool_or(layout like 'otto%') as is_contest,
        bool_or(layout = 'otto_whole') as has_whole_test_sessions
    from files
),

minutes as (
    select
        floor(start_ms / 60000)::bigint * 60000 as minute_ms,
        sum(count(*)) over (order by min(start_ms) desc) as later_sessions,
        max(max(start_ms)) over () as last_start_ms
    from sessions
    where not is_test and events > 1
    group by floor(start_ms / 60000)::bigint * 60000
),

-- As many sessions are cut as the test file has, so that the backtest knows as little of its period as the live
-- prediction will. About three quarters of the log stay as history.
backtest as (
    select
        max(minutes.minute_ms) as cutoff_ms,
        min(minutes.later_sessions) as later_sessions,
        max(minutes.last_start_ms) as last_start_ms
    from minutes
    cross join totals
    where
        minutes.minute_ms > totals.first_ms
        and minutes.later_sessions >= least(
            totals.whole_sessions / 4,
            greatest(totals.test_sessions, {{ whole_setting('session_backtest_sessions') }})
        )
)

select
    false as is_backtest,
    totals.last_ms + 1 as cutoff_ms,
    totals.first_ms,
    totals.last_start_ms as now_ms,
    totals.test_sessions > 0 as has_test_file,
    layout.has_whole_test_sessions as cuts_sessions,
    false as drops_unseen_items,
    1::double as scored_share
from totals
cross join layout

union all

select
    true as is_backtest,
    backtest.cutoff_ms,
    totals.first_ms,
    backtest.last_start_ms as now_ms,
    totals.test_sessions > 0 as has_test_file,
    true as cuts_sessions,
    layout.is_contest as drops_unseen_items,
    least(1, {{ whole_setting('session_backtest_sessions') }} / backtest.later_sessions)::double as scored_share
from backtest
cross join totals
cross join layout
where backtest.cutoff_ms is not null and not {{ 'true' if setting('nextbuy_predict_only') else 'false' }}
