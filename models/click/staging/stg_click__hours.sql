-- One row per day, hour, position, network and reason for setting aside: a census for the folds, marts and checks.
select
    day_key,
    {{ date_of_day('day_key') }} as date,
    cast(hour as int) as hour,
    position,
    network,
    set_aside,
    count(*) as impressions,
    count(clicked) as labelled,
    cast(coalesce(sum(clicked), 0) as bigint) as clicks,
    count(case when click_ms < instant_ms then 1 end) as early_clicks
from {{ ref('stg_click__impressions') }}
group by day_key, hour, position, network, set_aside
