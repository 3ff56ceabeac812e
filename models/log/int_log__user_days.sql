-- One row per user and day.
{{ partition_by('user_key', of='int_log__pair_days', fan_out=0.5) }}

select
    user_key,
    day,
    {{ day_totals() }},
    {{ amount_sum('quantity') }} as quantity,
    {{ amount_sum('revenue') }} as revenue
from {{ ref('int_log__pair_days') }}
group by user_key, day
