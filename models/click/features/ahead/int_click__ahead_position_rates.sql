-- One row per day and next position: the day before's click rate of impressions that this position followed.
select
    next_moments.ahead_position,
    impressions.day_key + 1 as day_key,
    {{ click_rate() }} as ahead_position_click_rate_yesterday
from {{ ref('int_click__impressions') }} as impressions
inner join {{ ref('int_click__ahead_next') }} as next_moments
    on impressions.user_key = next_moments.user_key and impressions.instant_ms = next_moments.moment_key
where impressions.is_labelled and next_moments.ahead_position is not null
group by 1, 2
