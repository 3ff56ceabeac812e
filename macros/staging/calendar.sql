{# One row: the `first_day` and `last_day` of a log's regular activity, from `counts` of day, events and set_aside.
   What lies outside is stray: pre-orders, a mistyped year, a clock that was never set. Given a `cutoff` (SQL for a
   day), the log ends with the last day before it. `refusal` says where the log does not settle its own end.
   Each step is read once, as Spark plans a step anew for every reader. #}
{% macro day_span(counts, cutoff=none) %}
with counted as (
    select
        day,
        sum(events) as events,
        sum(sum(events)) over (order by day) * 2 >= sum(sum(events)) over () as is_past_middle
    from {{ counts }}
    where set_aside is null {% if cutoff %}and day < {{ cutoff }}{% endif %}
    group by day
),

-- The start is found as the end is, with time running backwards.
walked as (
    select directions.direction, directions.direction * counted.day as step, counted.events
    from counted
    cross join (values (1), (-1)) as directions (direction)
    qualify abs(counted.day - min(case when counted.is_past_middle then counted.day end) over ()) < 20 * 365
),

-- Any day may be the end.
ends as (
    select
        *,
        max(step) over (partition by direction) as last_step,
        coalesce((min(step) over later) - step, 9999) as days_to_next,
        count(*) over later as days_later,
        coalesce(sum(events) over later, 0) as events_later,
        coalesce(max(events) over later, 0) as busiest_later
    from walked
    window later as (partition by direction order by step desc rows between unbounded preceding and 1 preceding)
    qualify events_later < sum(events) over (partition by direction order by step)
),

around as (
    select
        ends.*,
        offsets.n - 27 as days_on,
        seen.events as seen,
        case when offsets.n <= 27 then seen.events end as known
    from ends
    cross join {{ numbers(28 + 35) }} as offsets
    left join walked as seen on ends.direction = seen.direction and ends.step + offsets.n - 27 = seen.step
),

-- Four weeks up to it say what is usual. Medians, so that a promotion or a bulk import sets no standard.
compared as (
    select
        *,
        count(known) over whole as active_days,
        min(known) over whole as quietest,
        median(known) over whole as usual,
        median(known) over (partition by direction, step, (days_on + 28) % 7) as usual_for_weekday
    from around
    window whole as (partition by direction, step)
),

-- Five weeks after it say whether the log goes on. A weekday that has not been seen may be a quiet one.
following as (
    select
        *,
        sum(case when days_on > 0 then seen end) over so_far
        / sum(case when days_on > 0 then least(coalesce(usual_for_weekday, quietest / 10), 2 * usual) end) over so_far
            as share_of_usual
    from compared
    window so_far as (partition by direction, step order by days_on)
),

judged as (
    select
        direction,
        step,
        last_step,
        events_later,
        -- The days that follow keep up, a last day has just begun, or trade has picked up again.
        coalesce(max(case when seen > 0 then share_of_usual end) >= 0.1, false)
        or (max(case when seen > 0 then days_on end) = 1 and max(share_of_usual) >= 0.01)
        or (days_later > 3 and events_later >= 3 * usual and busiest_later * 2 >= usual)
        or days_later > 180
        -- A lone day or a thin one ends nothing, unless a long pause follows.
        or (active_days = 1 and days_to_next <= 300)
        or (bool_or(days_on = 0 and events * 10 < usual_for_weekday) and days_to_next <= 35) as goes_on,
        -- A small beginning is history worth having, so less may be left out there.
        (
            busiest_later * 2 < usual
            and events_later <= usual * case when direction = -1 and days_to_next <= 35 then 0.05 else 2 end
        )
        or (days_to_next > 300 and events_later <= 30) as only_strays_follow
    from following
    group by
        direction, step, last_step, events, events_later, days_later, busiest_later, days_to_next, active_days, usual
),

found as (
    select
        -min(case when direction = -1 and only_strays_follow then step end) as first_day,
        min(case when direction = 1 then step end) as last_day,
        min(case when direction = 1 and only_strays_follow then step end) as settled_day,
        max(case when direction = 1 then last_step end) as latest_day,
        max(case when direction = 1 then events_later end) as events_later
    from judged
    where not goes_on
)

select
    first_day,
    {% if cutoff %}
    latest_day as last_day,
    cast(null as string) as refusal
    {% else %}
    last_day,
    case
        when last_day < settled_day then concat(
            'Regular activity ends on ', cast({{ date_of_day('last_day') }} as string), ', but ',
            cast(cast(events_later as bigint) as string), ' rows are dated later, up to ',
            cast({{ date_of_day('latest_day') }} as string), '. If they are pre-orders or mistakes, pass --cutoff ',
            cast({{ date_of_day('last_day + 1') }} as string), '. If they have happened, pass --cutoff ',
            cast({{ date_of_day('latest_day + 1') }} as string), '.'
        )
    end as refusal
    {% endif %}
from found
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
