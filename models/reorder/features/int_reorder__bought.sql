-- One row per labelled fold, user and product of the target order.
with targets as (select * from {{ ref('int_reorder__targets') }}),

lines as (select * from {{ ref('stg_reorder__lines') }}),

logged_lines as (select * from {{ ref('stg_reorder__logged_lines') }})

select
    targets.fold_id,
    targets.user_key,
    lines.item_key,
    lines.purchase_number = 1 as is_new,
    logged_lines.revenue
from lines
inner join targets on lines.user_key = targets.user_key and lines.order_number = targets.order_number
left join logged_lines
    on
        lines.user_key = logged_lines.user_key
        and lines.order_number = logged_lines.order_number
        and lines.item_key = logged_lines.item_key
where targets.role <> 'predict'
