-- One row per device, network and hour in which it has impressions: how many it has in the hour after.
with hours as (
    select
        user_key,
        network,
        hour_key,
        cast(count(*) as int) as impressions
    from {{ ref('int_click__impressions') }}
    group by user_key, network, hour_key
)

select
    hours.user_key,
    hours.network,
    hours.hour_key,
    coalesce(next_hours.impressions, 0) as ahead_user_network_next_hour_impressions
from hours
left join hours as next_hours
    on
        hours.user_key = next_hours.user_key
        and hours.network = next_hours.network
        and hours.hour_key + 1 = next_hours.hour_key
