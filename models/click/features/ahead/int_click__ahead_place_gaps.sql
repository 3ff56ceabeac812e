-- One row per located impression of a fold: the time until later ones at its place, position and network.
with impressions as (
    select fold_id, impression_key, user_key, place_key, coalesce(position, -1) as position, network, instant_ms
    from {{ ref('int_click__impressions') }}
    where place_key is not null and {{ click_is_on_fold_days() }}
),

moments as (
    select
        place_key,
        position,
        network,
        instant_ms,
        {{ click_gaps('ahead_place_gap', [1, 2], 'backwards') }}
    from impressions
    window backwards as (partition by place_key, position, network order by instant_ms desc, fold_id asc nulls last)
    qualify fold_id is not null and {{ click_first_of_moment('backwards') }}
)

select fold_id, impression_key, user_key, ahead_place_gap_1, ahead_place_gap_2
from impressions
inner join moments using (place_key, position, network, instant_ms)
where fold_id is not null
