-- One row per day with events.
select
    {{ date_of_day('day') }} as date,
    {% for type in ['clicks', 'carts', 'orders'] %}
        cast(sum(case when event_type = '{{ type }}' then events else 0 end) as bigint) as {{ type }},
    {% endfor %}
    cast(sum(events) as bigint) as events
from {{ ref('stg_session__census') }}
where set_aside is null
group by day
