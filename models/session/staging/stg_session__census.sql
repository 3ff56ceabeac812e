-- One row per day, event type and reason to set aside: every row of the log is counted here once.
select
    day,
    event_type,
    set_aside,
    count(*) as events
from {{ ref('stg_session__log') }}
group by day, event_type, set_aside
