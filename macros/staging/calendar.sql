{# The first and last day of a log, strays apart, from a relation of `day` and `events`. Strays are of two kinds,
   and both are next to nothing, so that a quiet season or a small beginning is never taken for them:
   an island of days over a month from the rest, and a fringe at either end with under 5% of one day's events. #}
{% macro day_span(days) %}
with gaps as (
    select day, events, case when day - lag(day) over (order by day) > 31 then 1 else 0 end as after_gap
    from {{ days }}
),

numbered as (select day, events, sum(after_gap) over (order by day) as island from gaps),

islands as (
    select island, sum(events) as events, avg(events) as daily, min(day) as first_day, max(day) as last_day
    from numbered
    group by island
),

mainland as (select * from islands order by events desc, island desc limit 1),

near as (
    select numbered.day, numbered.events
    from numbered
    inner join islands on numbered.island = islands.island
    cross join mainland
    where
        islands.events * 2 >= mainland.events
        or islands.events > greatest(2, 0.05 * mainland.daily, case
            when greatest(islands.first_day - mainland.last_day, mainland.first_day - islands.last_day) > 3650
                then 0.02 * mainland.events
            else 0
        end)
),

-- The smaller of two days is the measure, so that one bulk import does not dwarf the days around it.
edges as (
    select
        day,
        sum(events) over (order by day) - events as earlier,
        sum(events) over (order by day desc) - events as later,
        least(events, coalesce(lead(events) over (order by day), 0)) as opening,
        least(events, coalesce(lag(events) over (order by day), 0)) as closing
    from near
)

select
    max(case when earlier <= 0.05 * opening then day end) as first_day,
    min(case when later <= 0.05 * closing then day end) as last_day
from edges
{% endmacro %}
