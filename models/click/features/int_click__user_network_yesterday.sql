-- One row per device, day and network: its labelled impressions on that network the day before.
with yesterday as (
    select
        user_key,
        day_key + 1 as day_key,
        network,
        count(*) as impressions,
        sum(clicked_by_midnight) as clicks
    from {{ ref('int_click__impressions') }}
    where is_labelled
    group by 1, 2, 3
)

select
    user_key,
    day_key,
    network,
    cast(clicks / impressions as float) as yesterday_user_network_click_rate,
    cast({{ ratio('clicks', 'sum(clicks) over of_user') }} as float) as yesterday_user_network_click_share,
    cast(sum(impressions) over of_user * sum(impressions) over of_network / impressions as float)
        as yesterday_user_network_coratio
from yesterday
window of_user as (partition by user_key, day_key), of_network as (partition by network, day_key)
