{# One row: whether the log's last day `is_cut_short`, as by an export at noon.
   `hours` has day, hour and events; `span` is the row of `day_span`. #}
{% macro last_day_verdict(hours, span) %}
with running as (
    select
        hours.day,
        hours.hour,
        span.last_day - hours.day as days_back,
        sum(hours.events) as events,
        sum(sum(hours.events)) over (partition by hours.day order by hours.hour) as events_so_far,
        sum(sum(hours.events)) over (partition by hours.day) as day_events
    from {{ hours }} as hours
    inner join {{ span }} as span on hours.day between greatest(span.first_day, span.last_day - 28) and span.last_day
    group by hours.day, hours.hour, span.last_day
),

-- A day ends with the hour by which 99% of its events have come, so one late row does not make it whole.
endings as (
    select
        days_back,
        min(case when events_so_far >= 0.99 * day_events then hour end) as last_hour,
        max(day_events) as events
    from running
    group by days_back
),

last_day as (select * from endings where days_back = 0),

earlier as (
    select
        endings.days_back % 7 = 0 as is_same_weekday,
        endings.days_back,
        endings.last_hour,
        endings.events,
        sum(case when running.hour > last_day.last_hour then running.events else 0 end) as events_to_come,
        count(case when running.hour > last_day.last_hour then 1 end) as hours_to_come
    from endings
    inner join running on endings.days_back = running.days_back
    cross join last_day
    where endings.days_back > 0
    group by endings.days_back, endings.last_hour, endings.events
),

usual as (select percentile_disc(0.5) within group (order by events) as events from earlier),

weekday as (
    select
        count(*) as days,
        min(last_hour) as earliest_end,
        avg(hours_to_come) as hours_to_come,
        min({{ ratio('events_to_come', 'events') }}) as least_to_come,
        min(events) as fewest_events,
        max(events) as most_events
    from earlier
    where is_same_weekday
),

-- The same weekday, and the other days of two weeks that are not far quieter than it.
alike as (
    select
        min(earlier.last_hour) as earliest_end,
        max(earlier.last_hour) as latest_end,
        min(earlier.events) as fewest_events,
        {{ ratio('sum(earlier.events_to_come)', 'sum(earlier.events)') }} as share_to_come
    from earlier
    cross join weekday
    cross join usual
    where
        earlier.is_same_weekday
        or (earlier.days_back <= 14 and earlier.events * 2 >= least(coalesce(weekday.fewest_events, 0), usual.events))
)

select
    coalesce(
        -- It ends before any day like it did, and so early that at least five more events were due.
        -- A last order at 16:02 on other Sundays does not make one at 15:58 early.
        (
            last_day.last_hour < alike.earliest_end and alike.share_to_come > 0.03
            and last_day.events * alike.share_to_come > 5 * (1 - alike.share_to_come)
            and not coalesce(last_day.last_hour + 1 = weekday.earliest_end and weekday.least_to_come < 0.05, false)
        )
        -- Or hours before its weekday does, as where another weekday closes at noon.
        or (last_day.last_hour + 2 < weekday.earliest_end and weekday.hours_to_come >= 4)
        -- Or it is far thinner than they are, which is all there is to go by in a log of dates.
        or (weekday.days > 0 and last_day.events * 5 + 10 < alike.fewest_events)
        or (alike.latest_end = 0 and last_day.events * 2 + 10 < alike.fewest_events)
        or (
            alike.latest_end = 0 and weekday.days >= 3 and last_day.events * 1.5 + 30 < weekday.fewest_events
            and weekday.most_events < 1.25 * weekday.fewest_events
        ),
        false
    ) as is_cut_short
from last_day
cross join alike
cross join weekday
{% endmacro %}
