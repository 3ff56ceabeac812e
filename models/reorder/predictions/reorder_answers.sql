-- One row per order to predict and product submitted for it. A row without a product says that nothing is reordered.
with targets as (select * from {{ ref('int_reorder__targets') }}),

predictions as (select * from {{ ref('reorder_predictions') }}),

choice as (select * from {{ ref('int_reorder__choice') }})

select
    targets.order_id,
    targets.user_id,
    predictions.product_id
from targets
cross join choice
left join predictions
    on
        targets.fold_id = predictions.fold_id
        and targets.user_key = predictions.user_key
        and choice.method = predictions.method
where targets.role = 'predict'
