-- One row per minute with an impression: everyone's impressions in the 60 minutes before it.
-- No rows without click_running_counts.
with minutes as (
    select
        {{ quotient('instant_ms', 60000) }} as minute_key,
        count(*) as impressions,
        count(clicked) as labelled
    from {{ ref('int_click__impressions') }}
    where {{ click_counts_so_far() }}
    group by 1
)

select
    minutes.minute_key,
    sum(minutes.impressions) over hour_before as impressions,
    sum(minutes.labelled) over hour_before as labelled
from minutes
window hour_before as (order by minutes.minute_key range between 60 preceding and 1 preceding)
