-- One row per day that is used: its events by behaviour.
with hours as (select * from {{ ref('stg_log__hours') }}),

calendar as (select * from {{ ref('stg_log__calendar') }})

select
    hours.day,
    {% for kind, count in behavior_counts().items() %}
        cast(sum(case when hours.kind = '{{ kind }}' then hours.events else 0 end) as bigint) as {{ count }},
    {% endfor %}
    cast(sum(hours.events) as bigint) as events
from hours
inner join calendar on hours.day between calendar.first_day and least(calendar.last_day, calendar.cutoff_day - 1)
where hours.set_aside is null
group by hours.day
