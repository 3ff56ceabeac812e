-- One row: the days of the log that are used, from first_day up to but not including cutoff_day.
{% set cutoff = setting('purchase_cutoff') %}
{% set given_day = day_literal(cutoff, 'The cutoff') if cutoff is not none else 'cast(null as int)' %}
{% set until = ' before the cutoff' if cutoff else '' %}

with events as ({{ labelled_events('purchase') }}),

hours as (
    select * from {{ ref('stg_purchase__hours') }}
    where set_aside is null and coalesce(day < {{ given_day }}, true)
),

running as (
    select
        day,
        hour,
        sum(events) over (partition by day order by hour) as events_so_far,
        sum(events) over (partition by day) as day_events
    from hours
),

-- A day ends with the hour by which 99% of its events have come, so one late row does not make it whole.
days as (
    select
        day,
        min(case when events_so_far >= 0.99 * day_events then hour end) as last_hour,
        max(day_events) as events
    from running
    group by day
),

span as ({{ day_span('days') }}),

last_day as (
    select days.*
    from days
    inner join span on days.day = span.last_day
),

fortnight as (
    select days.*
    from days
    inner join span on days.day between greatest(span.first_day, span.last_day - 14) and span.last_day - 1
),

usual as (
    select
        min(fortnight.last_hour) as earliest_end,
        max(fortnight.last_hour) as latest_end,
        min(fortnight.events) as fewest_events,
        {{ ratio('sum(case when hours.hour > last_day.last_hour then hours.events end)', 'sum(hours.events)') }}
            as share_to_come
    from fortnight
    inner join hours on fortnight.day = hours.day
    cross join last_day
),

verdict as (
    select
        -- It ends before any of the days before it did, and so early that at least five more events were due.
        (
            last_day.last_hour < usual.earliest_end and usual.share_to_come > 0.03
            and last_day.events * usual.share_to_come > 5 * (1 - usual.share_to_come)
        )
        -- Or it is far thinner than any of them, which is all there is to go by in a log of dates.
        or (usual.latest_end = 0 and last_day.events * 2 + 10 < usual.fewest_events) as is_cut_short
    from last_day
    cross join usual
)

select
    span.first_day,
    span.last_day,
    coalesce({{ given_day }}, span.last_day + case when verdict.is_cut_short then 0 else 1 end) as cutoff_day,
    case
        when span.first_day is null
            then 'The log has no usable events{{ until }}: none has a user and is kept.'
        when {{ given_day }} > span.last_day + 31
            then concat(
                'The cutoff is more than a month after the log ends, on ',
                cast({{ date_of_day('span.last_day') }} as string), '.'
            )
        else {{ heavy_user_refusal('purchase', 'events where set_aside is null') }}
    end as refusal
from span
left join verdict on true
