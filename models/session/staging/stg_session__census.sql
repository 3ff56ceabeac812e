-- One row per day, event type and reason to set aside: every row of the log is counted here once.
{{ config(post_hook='{{ nextbuy.refuse_on(this) }}') }}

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

span as ({{ day_span('days', given_cutoff('session')) }}),

-- A contest's test file says what to predict, so its log is taken whole.
layout as (select bool_or(has_test_rows) as is_taken_whole from counts)

select
    counts.day,
    counts.event_type,
    coalesce(
        counts.set_aside, case when not layout.is_taken_whole then {{ outside_the_log('session', 'counts.day') }} end
    ) as set_aside,
    counts.events,
    case when not layout.is_taken_whole then span.refusal end as refusal
from counts
cross join span
cross join layout
