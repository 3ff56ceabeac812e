-- One row per order to predict, in Kaggle's format.
with targets as (select * from {{ ref('int_reorder__targets') }}),

predictions as (select * from {{ ref('reorder_predictions') }}),

choice as (select * from {{ ref('int_reorder__choice') }}),

baskets as (
    select
        predictions.user_key,
        {{ join_text("coalesce(predictions.product_id, 'None')", 'predictions.item_key nulls last') }} as products
    from predictions
    inner join choice on predictions.method = choice.method
    where predictions.role = 'predict'
    group by predictions.user_key
)

select
    targets.order_id,
    coalesce(baskets.products, 'None') as products
from targets
left join baskets on targets.user_key = baskets.user_key
where targets.role = 'predict'
