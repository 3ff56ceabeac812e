-- One row per day, event type and reason to set aside: every row of the log is counted here once.
with counts as (
    select
        day,
        event_type,
        set_aside,
        bool_or(is_test) as has_test_rows,
        count(*) as events
    from {{ ref('stg_session__log') }}
    group by day, event_type, set_aside
),

days as (
    select
        day,
        sum(events) as events
    from counts
    where set_aside is null
    group by day
),

span as ({{ day_span('days') }}),

-- A contest's test file says what to predict, so its log is taken whole.
strays as (
    select days.day
    from days
    cross join span
    where
        days.day not between span.first_day and span.last_day
        and not (select bool_or(counts.has_test_rows) from counts)
)

select
    counts.day,
    counts.event_type,
    coalesce(
        counts.set_aside, case when strays.day is not null then 'stray time, outside the days of the log' end
    ) as set_aside,
    counts.events
from counts
left join strays on counts.day = strays.day
