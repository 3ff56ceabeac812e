-- One row: what kind of log this is, which decides whom to predict for and how the backtest is cut.
{% set gap_ms = whole_setting('session_gap_minutes') * 60000 %}

with layout as (
    select
        bool_or(layout like 'otto%') as is_contest,
        bool_or(layout = 'otto_whole') as has_whole_test_sessions
    from {{ ref('stg_session__files') }}
),

counts as (
    select
        count(*) as sessions,
        count_if(is_test) as test_sessions,
        count(user_key) - count(distinct user_key) as return_visits,
        count_if(events > 1) as longer_sessions,
        count_if(end_ms - start_ms > (events - 1)::bigint * {{ gap_ms }}) as resumed_sessions
    from {{ ref('stg_session__sessions') }}
)

select
    layout.is_contest,
    layout.has_whole_test_sessions,
    counts.test_sessions > 0 as has_test_file,
    -- Such a session id is a cookie: it names a visitor, and no pause ends it.
    10 * counts.resumed_sessions > counts.longer_sessions as ids_outlast_visits,
    not layout.is_contest and (ids_outlast_visits or 100 * counts.return_visits > counts.sessions) as visitors_return
from layout
cross join counts
