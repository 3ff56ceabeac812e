-- One row per labelled fold, user and reordered product. An order with no reorder has one row without a product: None.
with targets as (select * from {{ ref('int_reorder__targets') }}),

reorders as (
    select * from {{ ref('stg_reorder__lines') }}
    where purchase_number > 1
)

select
    targets.fold_id,
    targets.user_key,
    reorders.item_key
from targets
left join reorders on targets.user_key = reorders.user_key and targets.order_number = reorders.order_number
where targets.role <> 'predict'
