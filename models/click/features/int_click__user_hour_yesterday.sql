-- One row per device, day and hour: its click rate in that hour of the day before.
select
    user_key,
    day_key + 1 as day_key,
    hour,
    {{ click_rate() }} as yesterday_user_hour_click_rate
from {{ ref('int_click__impressions') }}
where is_labelled
group by 1, 2, 3
