-- One row per day, event type and reason to set aside: every row of the log is counted here once.
{{ config(post_hook='{{ nextbuy.refuse_on(this) }}') }}

with counts as (select * from {{ ref('stg_session__counts') }}),

span as (select * from {{ ref('stg_session__span') }}),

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
