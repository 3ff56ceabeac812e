-- One row: the first and last day of a shop's own log, strays apart. Both are null for Instacart's layout.
with events as ({{ labelled_events('reorder') }}),

days as (
    select day, count(*) as events from events
    where set_aside is null
    group by day
),

span as ({{ day_span('days') }})

select first_day, last_day from span
