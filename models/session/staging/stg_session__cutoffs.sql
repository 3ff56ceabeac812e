-- One row for the live prediction, and one for the backtest where the log is long enough for it.
{% set most_sessions = whole_setting('session_backtest_sessions') %}

with traits as (select * from {{ ref('stg_session__traits') }}),

span as (select * from {{ ref('stg_session__span') }}),

-- Beside a test file no row is set aside for its time, yet a wrong clock must not move the end of the log.
sessions as (
    select
        sessions.*,
        not sessions.is_test and (sessions.events > 1 or traits.visitors_return) as can_be_cut
    from {{ ref('stg_session__sessions') }} as sessions
    cross join span
    cross join traits
    where
        sessions.is_test
        or not traits.has_test_file
        or span.last_day is null
        or (sessions.start_ms / 86400000 > span.first_day - 2 and sessions.end_ms / 86400000 < span.last_day + 3)
),

totals as (
    select
        count_if(is_test) as test_sessions,
        count_if(can_be_cut) as whole_sessions,
        min(start_ms) as first_ms,
        max(start_ms) as last_start_ms,
        max(end_ms) as last_ms
    from sessions
),

minutes as (
    select
        floor(start_ms / 60000)::bigint * 60000 as minute_ms,
        sum(count(*)) over (order by min(start_ms) desc) as later_sessions,
        max(max(start_ms)) over () as last_start_ms
    from sessions
    where can_be_cut
    group by floor(start_ms / 60000)::bigint * 60000
),

-- As many sessions are cut as the test file has, so that the backtest knows as little of its period as the live
-- prediction will. About three quarters of the log stay as history.
held_out as (
    select
        max(minutes.minute_ms) as cutoff_ms,
        min(minutes.later_sessions) as later_sessions,
        max(minutes.last_start_ms) as last_start_ms
    from minutes
    cross join totals
    where
        minutes.minute_ms > totals.first_ms
        and minutes.later_sessions >= least(
            totals.whole_sessions / 4, greatest(totals.test_sessions, {{ most_sessions }})
        )
),

-- An own log holds that time out in whole days before the live cutoff, one at least for each role.
-- A log of under four days has shorter steps.
stepped as (
    select
        least(86400000, floor((totals.last_ms - totals.first_ms) / 4))::bigint as step_ms,
        greatest(3, floor(least(
            {{ session_max_steps() }}, (totals.last_ms - coalesce(held_out.cutoff_ms, totals.last_ms)) / 86400000
        )))::int as steps,
        totals.last_ms + 1 as end_ms
    from held_out
    cross join totals
),

backtest as (
    select
        held_out.cutoff_ms,
        held_out.last_start_ms as now_ms,
        held_out.later_sessions,
        null::bigint as step_ms,
        null::int as steps
    from held_out
    cross join traits
    where traits.is_contest and held_out.cutoff_ms is not null

    union all

    select
        stepped.end_ms - stepped.steps * stepped.step_ms as cutoff_ms,
        stepped.end_ms - stepped.steps * stepped.step_ms as now_ms,
        count(*) as later_sessions,
        stepped.step_ms,
        stepped.steps
    from sessions
    inner join stepped on sessions.end_ms >= stepped.end_ms - stepped.steps * stepped.step_ms
    cross join traits
    where not traits.is_contest and sessions.can_be_cut
    group by stepped.end_ms, stepped.step_ms, stepped.steps
)

select
    false as is_backtest,
    totals.last_ms + 1 as cutoff_ms,
    totals.first_ms,
    case when traits.is_contest then totals.last_start_ms else totals.last_ms + 1 end as now_ms,
    traits.has_test_file,
    traits.has_whole_test_sessions as cuts_sessions,
    false as drops_unseen_items,
    1::double as scored_share,
    null::bigint as step_ms,
    null::int as steps
from totals
cross join traits

union all

select
    true as is_backtest,
    backtest.cutoff_ms,
    totals.first_ms,
    backtest.now_ms,
    traits.has_test_file,
    traits.is_contest as cuts_sessions,
    traits.is_contest as drops_unseen_items,
    least(1, {{ most_sessions }} / backtest.later_sessions)::double as scored_share,
    backtest.step_ms,
    backtest.steps
from backtest
cross join totals
cross join traits
where not {{ 'true' if setting('nextbuy_predict_only') else 'false' }}
