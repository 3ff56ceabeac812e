-- One row per impression of a fold. A column added here, or in a model joined here, is a new feature.
-- depends_on: {{ ref('int_click__named_rates') }} {{ ref('stg_click__giveaways') }}
{{ config(post_hook="{{ nextbuy.click_describe_named(this) }}") }}
{% set width = (8 if click_looks_ahead() else 5) + (1 if click_counts_so_far() else 0) %}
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
        {% for feature in click_named() %}impressions.{{ feature.name }} as {{ feature.column }},{% endfor %}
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

usual as (select day_key, click_rate as usual_click_rate from {{ ref('int_click__usual_rates') }}),

joined as (
    select *
    from impressions
    left join {{ ref('int_click__user_activity') }} using (fold_id, impression_key, user_key)
    {% if click_counts_so_far() %}
        left join {{ ref('int_click__shared_activity') }} using (fold_id, impression_key, user_key, day_key)
        left join {{ ref('int_click__item_exposure') }} using (fold_id, impression_key, user_key, item_key)
        left join {{ ref('int_click__user_item_exposure') }} using (fold_id, impression_key, user_key)
        left join {{ ref('int_click__batches') }} using (fold_id, impression_key, user_key)
        left join {{ ref('int_click__user_shown') }} using (fold_id, impression_key, user_key)
        left join usual using (day_key)
    {% endif %}
    {% if click_categories() %}
        left join {{ ref('int_click__named_rates') }} using (fold_id, impression_key, user_key)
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
    {% if click_counts_so_far() %}
        ,
        {% for owner in ['user', 'item', 'position'] %}
            cast({{ click_lift(owner ~ '_click_rate', 'usual_click_rate') }} as float) as prior_{{ owner }},
        {% endfor %}
        {% for feature in click_categories() %}
            {% set rate = feature.name ~ '__click_rate' %}
            cast({{ click_lift(rate, 'usual_click_rate') }} / 2 as float) as prior_{{ rate }},
            {% for owner in ['user', 'item'] %}
                cast({{ click_lift(feature.name ~ '__' ~ owner ~ '_click_rate', rate) }} / 4 as float)
                    as prior_{{ feature.name }}__{{ owner }}_click_rate,
            {% endfor %}
            coalesce({{ feature.name }}__user_shown_lift, 0) / 4 as prior_{{ feature.name }}__user_shown_lift,
        {% endfor %}
        coalesce(user_shown_lift, 0) / 4 as prior_user_shown,
        cast(-ln(coalesce(batch_size, 1)) as float) as prior_batch
    {% endif %}
    {% if click_looks_ahead() %}, ahead_position - position as ahead_position_change{% endif %}
from joined
