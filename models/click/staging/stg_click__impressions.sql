-- One row per impression read, with the reason not to use it, if any.
-- depends_on: {{ ref('stg_click__items') }} {{ ref('stg_click__users') }}
with impressions as (
    select
        *,
        -- Phones report an unknown location as zero, or as the smallest double.
        (abs(lng) > 1e-9 or abs(lat) > 1e-9) and abs(lng) <= 180 and abs(lat) <= 90 as is_located,
        {{ quotient('local_ms', 86400000) }} as day_key,
        local_ms - cast(day_key as bigint) * 86400000 as clock_ms
    from {{ raw_input('click', 'impressions') }}
),

excluded_users as (select distinct user_key from {{ raw_input('click', 'excluded_users') }}),

excluded_items as (select distinct item_key from {{ raw_input('click', 'excluded_items') }})

select
    impressions.impression_key,
    impressions.user_key,
    impressions.item_key,
    impressions.guid_key,
    impressions.clicked is not null as is_labelled,
    cast(impressions.clicked as tinyint) as clicked,
    impressions.click_ms,
    impressions.instant_ms,
    impressions.day_key,
    cast(86400000 - impressions.clock_ms as int) as ms_to_midnight,
    -- Numbered by when they start, so that the hour which repeats when clocks go back is two hours.
    {{ quotient('impressions.instant_ms - impressions.clock_ms % 3600000', 3600000) }} as hour_key,
    cast(floor(impressions.clock_ms / 3600000) as tinyint) as hour,
    cast(floor(impressions.clock_ms % 3600000 / 60000) as tinyint) as minute,
    impressions.position,
    coalesce(impressions.network, 'unknown') as network,
    impressions.app_version,
    impressions.os_version,
    lower(impressions.device_vendor) as device_vendor,
    impressions.device_version,
    case when impressions.is_located then impressions.lng end as lng,
    case when impressions.is_located then impressions.lat end as lat,
    {% for feature in click_named() %}{{ feature.input }}.{{ feature.name }},{% endfor %}
    case
        when impressions.left_out is not null then impressions.left_out
        when impressions.user_key is null then 'anonymous user'
        when excluded_users.user_key is not null then 'excluded user'
        when excluded_items.item_key is not null then 'excluded item'
    end as set_aside
from impressions
{% if named_features('click', 'items') %}
    left join {{ ref('stg_click__items') }} as items on impressions.item_key = items.item_key
{% endif %}
{% if named_features('click', 'users') %}
    left join {{ ref('stg_click__users') }} as users on impressions.user_key = users.user_key
{% endif %}
left join excluded_users on impressions.user_key = excluded_users.user_key
left join excluded_items on impressions.item_key = excluded_items.item_key
