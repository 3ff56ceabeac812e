-- One row per day, hour, kind and reason to set aside: a census of every row of the log.
with events as ({{ labelled_events('purchase') }})

select
    day,
    {{ quotient('local_ms', 3600000) }} - day * 24 as hour,
    kind,
    set_aside,
    count(*) as events
from events
group by all
