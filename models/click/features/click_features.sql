-- One row per impression of a fold. A column added here, or in a model joined here, is a new feature.
{% set width = 8 if click_looks_ahead() else 5 %}
{{ partition_by('user_key', of='int_click__user_activity', fan_out=width, joins_as_written=true) }}

with impressions as (
    select
        cast(impressions.fold_id as int) as fold_id,
        folds.role,
        {{ id_of('impressions.impression_key') }} as impression_id,
        {{ id_of('impressions.user_key') }} as user_id,
        {{ id_of('impressions.item_key') }} as item_id,
        impressions.clicked as label,
        impressions.user_key,
        impressions.instant_ms as moment_key,
        impressions.item_key,
        impressions.impression_key,
        impressions.day_key,
        impressions.hour_key,
        impressions.place_key,
        cast({{ stable_draw('impressions.user_key', 'impressions.item_key', 'impressions.instant_ms') }} as float)
            as draw,
        impressions.hour,
        impressions.minute,
        impressions.ten_minute_slot,
        impressions.position,
        impressions.network,
        impressions.app_version,
        impressions.os_version,
        impressions.device_vendor,
        impressions.device_version,
        impressions.device_vendor || ' ' || impressions.os_version as vendor_os
    from {{ ref('int_click__impressions') }} as impressions
    inner join {{ ref('click_folds') }} as folds on impressions.fold_id = folds.fold_id
    {{ join_ids('click', 'impressions.impression_key') }}
    {{ join_ids('click', 'impressions.user_key') }}
    {{ join_ids('click', 'impressions.item_key') }}
),

joined as (
    select *
    from impressions
    left join {{ ref('int_click__user_activity') }} using (fold_id, impression_key, user_key)
    {% if click_counts_so_far() %}
        left join {{ ref('int_click__shared_activity') }} using (fold_id, impression_key, user_key, day_key)
    {% endif %}
    left join {{ ref('int_click__network_gaps') }} using (fold_id, user_key, network, moment_key)
    left join {{ ref('int_click__user_yesterday') }} using (user_key, day_key)
    left join {{ ref('int_click__user_hour_yesterday') }} using (user_key, day_key, hour)
    left join {{ ref('int_click__user_network_yesterday') }} using (user_key, day_key, network)
    left join {{ ref('int_click__item_yesterday') }} using (item_key, day_key)
    left join {{ ref('int_click__user_rates') }} using (user_key, day_key)
    left join {{ ref('int_click__item_rates') }} using (item_key, day_key)
    left join {{ ref('int_click__position_rates') }} using (position, day_key)
    left join {{ ref('stg_click__profiles') }} using (user_key)
    {% if click_looks_ahead() %}
        left join {{ ref('int_click__ahead_next') }} using (user_key, moment_key)
        left join {{ ref('int_click__ahead_position_gaps') }} using (user_key, position, moment_key)
        left join {{ ref('int_click__ahead_user_counts') }} using (fold_id, impression_key, user_key, day_key)
        left join {{ ref('int_click__ahead_shared_counts') }} using (fold_id, impression_key, user_key, day_key)
        left join {{ ref('int_click__ahead_place_gaps') }} using (fold_id, impression_key, user_key)
        left join {{ ref('int_click__ahead_similarity') }} using (fold_id, impression_key, user_key)
        left join {{ ref('int_click__ahead_position_rates') }} using (ahead_position, day_key)
        left join {{ ref('int_click__ahead_next_hour') }} using (user_key, network, hour_key)
        left join {{ ref('int_click__ahead_user_gaps') }} using (user_key)
        left join {{ ref('int_click__ahead_item_vectors') }} using (item_key)
        left join {{ ref('int_click__ahead_user_vectors') }} using (user_key)
        left join {{ ref('int_click__ahead_place_vectors') }} using (place_key)
    {% endif %}
)

select
    *
    {% if click_looks_ahead() %}, ahead_position - position as ahead_position_change{% endif %}
from joined
