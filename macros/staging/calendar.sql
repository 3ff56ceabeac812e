{# One row: the `first_day` and `last_day` of a log's regular activity, from a relation of `day` and `events`.
   What lies outside is stray: pre-orders, a mistyped year, a clock that was never set. Given a `cutoff` (SQL for a
   day), the log ends with the last day before it. `refusal` says where the log does not settle its own end. #}
{% macro day_span(days, cutoff=none) %}
with counted as (
    select day, events, sum(events) over (order by day) * 2 >= sum(events) over () as is_past_middle
    from {{ days }}
    {% if cutoff %}where day < {{ cutoff }}{% endif %}
),

plausible as (
    select day, events
    from counted
    where abs(day - (select min(middle.day) from counted as middle where middle.is_past_middle)) < 20 * 365
),

backwards as (select -day as day, events from plausible),

-- A small beginning is history worth having, so less may be left out there.
opening as ({{ regular_end('backwards', near_days=0.05) }}),

closing as ({{ regular_end('plausible', near_days=2) }}),

latest as (select max(day) as day from plausible)

select
    -opening.day as first_day,
    {% if cutoff %}
    latest.day as last_day,
    cast(null as string) as refusal
    {% else %}
    closing.day as last_day,
    case
        when closing.resumes_on is not null then concat(
            'The log pauses after ', cast({{ date_of_day('closing.day') }} as string), ' and has a busy day on ',
            cast({{ date_of_day('closing.resumes_on') }} as string), '. If that date is wrong, pass --cutoff ',
            cast({{ date_of_day('closing.day + 1') }} as string),
            '. If it is right, pass --cutoff with the day after the log ends.'
        )
    end as refusal
    {% endif %}
from latest
left join opening on true
left join closing on true
{% endmacro %}


{# One row: the earliest `day` after which only strays follow. Strays are few in all (`near_days` usual days' worth, or
   two where they are over five weeks away), and never reach a tenth of what their weekdays usually bring.
   `resumes_on` is a day among them that is too busy to be a slip. #}
{% macro regular_end(days, near_days) %}
with ends as (
    select
        day,
        events,
        sum(events) over (order by day) as events_so_far,
        sum(events) over (order by day desc) - events as events_later,
        coalesce(lead(day) over (order by day) - day, 9999) as days_to_next
    from {{ days }}
),

earlier as (
    select ends.day, back.n % 7 as weekday, seen.events
    from ends
    cross join {{ numbers(28) }} as back
    left join {{ days }} as seen on ends.day - back.n = seen.day
    where ends.events_later < ends.events_so_far
),

-- Medians, so that a promotion or a bulk import sets no standard.
usual as (
    select
        day,
        count(events) as active_days,
        min(events) as quietest,
        percentile_disc(0.5) within group (order by events) as events
    from earlier
    group by day
),

weekdays as (
    select day, weekday, percentile_disc(0.5) within group (order by events) as events
    from earlier
    group by day, weekday
),

-- A weekday that has not been seen may be a quiet one.
ahead as (
    select
        usual.day,
        forth.n + 1 as days_on,
        seen.events,
        sum(seen.events) over so_far as came,
        sum(coalesce(weekdays.events, usual.quietest / 10)) over so_far as were_due
    from usual
    cross join {{ numbers(35) }} as forth
    inner join weekdays on usual.day = weekdays.day and 6 - forth.n % 7 = weekdays.weekday
    left join {{ days }} as seen on usual.day + forth.n + 1 = seen.day
    window so_far as (partition by usual.day order by forth.n)
),

-- The log goes on where the days that follow keep up, where one is busy again, or where a last day has just begun.
going_on as (
    select ahead.day
    from ahead
    inner join usual on ahead.day = usual.day
    where ahead.events is not null
    group by ahead.day
    having
        bool_or(ahead.came * 10 >= ahead.were_due or ahead.events * 2 >= usual.events)
        or (max(ahead.days_on) = 1 and bool_or(ahead.came * 100 >= ahead.were_due))
),

found as (
    select ends.day, usual.events as usual_events
    from ends
    inner join usual on ends.day = usual.day
    inner join weekdays on ends.day = weekdays.day and weekdays.weekday = 0
    anti join going_on on ends.day = going_on.day
    where
        (usual.active_days > 1 or ends.days_to_next > 300)
        and ends.events_later <= case
            when ends.days_to_next > 35 then greatest(2 * usual.events, 20)
            when ends.events * 10 >= weekdays.events then {{ near_days }} * usual.events
        end
    order by ends.day
    limit 1
)

select found.day, min(busy.day) as resumes_on
from found
left join {{ days }} as busy on found.day < busy.day and busy.events >= greatest(found.usual_events / 2, 30)
group by found.day
{% endmacro %}


{# The task's setting `cutoff` as SQL for a day, or none. The log's is that of a task that reads it. #}
{% macro given_cutoff(task) %}
    {% for name in (log_tasks() if task == 'log' else [task]) if setting(name ~ '_cutoff') is not none %}
        {{ return(day_literal(setting(name ~ '_cutoff'), 'The cutoff')) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The reason to set a `day` aside, if it is outside the row `span` of `day_span`. #}
{% macro outside_the_log(task, day) -%}
    case
        {%- if given_cutoff(task) %}
        when {{ day }} >= {{ given_cutoff(task) }} then 'on or after the cutoff'
        {%- endif %}
        when {{ day }} not between span.first_day and span.last_day then 'stray time, outside the days of the log'
    end
{%- endmacro %}
