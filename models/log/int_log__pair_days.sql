-- One row per user, item and day. Everything that follows reads days, not events.
-- `predict` keeps the days whose events are unchanged, so a row may depend on its own day's events alone.
{{ partition_by('user_key', of='stg_log__events', fan_out=2) }}
{{ keep_days(parent='stg_log__events') }}

with events as (select * from {{ ref('stg_log__events') }})

select
    user_key,
    item_key,
    day,
    max(category_key) as category_key,
    {% for kind, count in behavior_counts().items() %}
        cast(count(case when kind = '{{ kind }}' then 1 end) as int) as {{ count }},
        cast(count(case when kind = '{{ kind }}' and minute % 1440 >= 18 * 60 then 1 end) as int) as late_{{ count }},
        max(case when kind = '{{ kind }}' then minute end) as last_{{ kind }}_minute,
    {% endfor %}
    {{ amount_sum("case when kind = 'buy' then quantity else 0 end") }} as quantity,
    {{ amount_sum("case when kind = 'buy' then revenue end") }} as revenue,
    min(minute) as first_minute,
    max(minute) as last_minute
from events
group by user_key, item_key, day
