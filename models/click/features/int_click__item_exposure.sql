-- One row per impression of a fold: how long and how much its item had been shown until then, to anyone.
-- No rows without click_running_counts.
{{ partition_by('item_key', of='int_click__impressions', fan_out=3) }}

with exposed as (
    select
        fold_id,
        impression_key,
        user_key,
        item_key,
        {{ quotient('instant_ms', 60000) }} as minute_key,
        {{ click_earlier('min', 'item_key') }} as first_ms,
        instant_ms,
        {{ click_anyone_so_far('item_key') }} as item_so_far,
        {{ click_anyone_so_far('item_key', minutes=10) }} as item_impressions_10m,
        {{ click_anyone_so_far('item_key', minutes=60) }} as item_impressions_1h,
        {{ click_anyone_so_far('item_key', minutes=360) }} as item_impressions_6h
    from {{ ref('int_click__impressions') }}
    where {{ click_counts_so_far() }}
    qualify fold_id is not null
)

select
    exposed.fold_id,
    exposed.impression_key,
    exposed.user_key,
    exposed.item_key,
    cast(coalesce(exposed.instant_ms - exposed.first_ms, 0) / 3600000 as float) as item_age_hours,
    exposed.item_so_far,
    exposed.item_impressions_10m,
    exposed.item_impressions_1h,
    exposed.item_impressions_6h,
    cast({{ ratio('exposed.item_impressions_1h', 'exposed.item_impressions_6h') }} as float) as item_trend,
    cast({{ ratio(
        'exposed.item_impressions_1h',
        'case when exposed.fold_id = 0 then traffic.impressions else traffic.labelled end'
    ) }} as float) as item_share_1h
from exposed
left join {{ ref('int_click__traffic') }} as traffic on exposed.minute_key = traffic.minute_key
