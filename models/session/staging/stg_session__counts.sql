-- One row per day, event type and reason of a row's own to set it aside.
select
    day,
    event_type,
    set_aside,
    bool_or(is_test) as has_test_rows,
    count(*) as events
from {{ ref('stg_session__log') }}
group by day, event_type, set_aside
