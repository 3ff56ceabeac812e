-- One row per usable impression. Those with a fold_id get features; the others are only their context.
{{ config(materialized='view') }}

with impressions as (select * from {{ ref('stg_click__impressions') }} where set_aside is null),

folds as (
    select
        max(case when role = 'train' then first_day end) as first_train_day,
        max(case when role = 'train' then sample_share end) as train_share,
        max(case when role = 'validate' then first_day end) as first_holdout_day,
        max(case when role = 'validate' then last_day end) as last_holdout_day,
        max(case when role = 'validate' then sample_share end) as holdout_share
    from {{ ref('click_folds') }}
)

select
    impressions.*,
    cast(case
        when not impressions.is_labelled then 0
        when impressions.day_key > folds.last_holdout_day then null
        when impressions.day_key >= folds.first_holdout_day
            then case
                when {{ stable_draw('impressions.user_key', salt='holdout') }} >= folds.holdout_share then null
                when {{ stable_draw('impressions.user_key', salt='split') }} < 0.5 then 1
                else 2
            end
        when
            impressions.day_key >= folds.first_train_day
            and {{ stable_draw('impressions.user_key', 'impressions.instant_ms', salt='train') }} < folds.train_share
            then 3
    end as tinyint) as fold_id,
    cast(floor(impressions.minute / 10) as tinyint) as ten_minute_slot,
    cast(floor((impressions.lng + 180) * 1e6 + 0.5) as bigint) * 200000000
    + cast(floor((impressions.lat + 90) * 1e6 + 0.5) as bigint) as place_key,
    abs(impressions.user_key % 2147483647) * 2147483647 + abs(impressions.item_key % 2147483647) as pair_key,

    -- The next day's features may use these two. A click that came after midnight belongs to that day, so it is hidden.
    case
        when impressions.click_ms - impressions.instant_ms >= impressions.ms_to_midnight then impressions.clicked * 0
        else impressions.clicked
    end as clicked_by_midnight,
    case
        when clicked_by_midnight = 1 and impressions.instant_ms - impressions.click_ms < 86400000
            then (impressions.click_ms - impressions.instant_ms) / 1000
    end as reaction_seconds
from impressions
cross join folds
