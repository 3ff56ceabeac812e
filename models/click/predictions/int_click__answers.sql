-- One row per impression without a label, with the chosen method's answer. One that was set aside gets 0.
{{ config(materialized='view') }}

with flagged as (
    select predictions.impression_key
    from {{ ref('click_predictions') }} as predictions
    inner join {{ ref('int_click__choice') }} as choice on predictions.method = choice.method
    where predictions.role = 'predict'
)

select
    impressions.impression_key,
    impressions.user_key,
    impressions.item_key,
    impressions.instant_ms,
    impressions.day_key,
    impressions.set_aside,
    case when flagged.impression_key is null then 0 else 1 end as target
from {{ ref('stg_click__impressions') }} as impressions
left join flagged on impressions.impression_key = flagged.impression_key
where not impressions.is_labelled
