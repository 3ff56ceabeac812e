-- One row per labelled fold, user and reordered product. An order with no reorder has one row without a product: None.
with targets as (select * from {{ ref('int_reorder__targets') }}),

reorders as (
    select * from {{ ref('int_reorder__bought') }}
    where not is_new
)

select
    targets.fold_id,
    targets.user_key,
    reorders.item_key
from targets
left join reorders on targets.fold_id = reorders.fold_id and targets.user_key = reorders.user_key
where targets.role <> 'predict'
