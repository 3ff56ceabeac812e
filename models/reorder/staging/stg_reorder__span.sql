-- One row: the first and last day of a shop's own log, strays apart. Both are null for Instacart's layout.
{{ config(post_hook='{{ nextbuy.refuse_on(this) }}') }}

with events as ({{ labelled_events('reorder') }}),

days as (
    select day, count(*) as events from events
    where set_aside is null
    group by day
),

span as ({{ day_span('days', given_cutoff('reorder')) }})

select * from span
