-- One row per hour of the day: events by behaviour, over the days that are used.
select
    hours.hour,
    {% for kind, count in behavior_counts().items() %}
        cast(sum(case when hours.kind = '{{ kind }}' then hours.events else 0 end) as bigint) as {{ count }},
    {% endfor %}
    cast(sum(hours.events) as bigint) as events
from {{ ref('stg_log__hours') }} as hours
inner join {{ ref('purchase_days') }} as days on hours.day = days.day
where hours.set_aside is null
group by hours.hour
