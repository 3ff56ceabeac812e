-- One row: the days of the log that are used, from first_day up to but not including cutoff_day.
{% set cutoff = setting('purchase_cutoff') %}
{% set given_day = day_literal(cutoff, 'The cutoff') if cutoff is not none else 'cast(null as int)' %}

with hours as (
    select * from {{ ref('stg_purchase__hours') }}
    where set_aside is null and coalesce(day < {{ given_day }}, true)
),

days as (
    select
        day,
        max(hour) as last_hour,
        sum(events) as events
    from hours
    group by day
),

span as ({{ day_span('days') }}),

-- What the last day would still have had to come, going by the two weeks before it.
usual as (
    select
        {{ ratio(
            'sum(case when hours.hour > days.last_hour then hours.events else 0 end)', 'sum(hours.events)'
        ) }} as share_to_come,
        max(hours.hour) as last_hour,
        max(days.events) as last_day_events
    from span
    inner join days on span.last_day = days.day
    inner join hours on hours.day between greatest(span.first_day, span.last_day - 14) and span.last_day - 1
),

thinnest as (
    select min(days.events) as events
    from span
    inner join days on days.day between greatest(span.first_day, span.last_day - 14) and span.last_day - 1
),

last_day as (
    select
        coalesce(
            -- It stops so early that a whole day would have had five more events, and a fiftieth more.
            (usual.share_to_come > 0.02 and usual.last_day_events * usual.share_to_come > 5 * (1 - usual.share_to_come))
            -- A log of dates has no hours to go by, only the size of the day.
            or (usual.last_hour = 0 and usual.last_day_events * 2 + 10 < thinnest.events),
            false
        ) as is_cut_short
    from usual
    cross join thinnest
)

select
    span.first_day,
    span.last_day,
    coalesce({{ given_day }}, span.last_day + case when last_day.is_cut_short then 0 else 1 end) as cutoff_day,
    case
        when span.first_day is null
            then 'The log has no usable events{{ " before the cutoff" if cutoff }}: none with a user, an item and a time.'
        when {{ given_day }} > span.last_day + 31
            then concat(
                'The cutoff is more than a month after the log ends, on ',
                cast({{ date_of_day('span.last_day') }} as string), '.'
            )
        else {{ heavy_user_refusal('purchase', '(' ~ labelled_events('purchase') ~ ') as events where set_aside is null') }}
    end as refusal
from span
cross join last_day
