-- One row per fold, user, earlier order and product, for all users or, in a large shop, a sample of them.
{{ config(materialized='view') }}

with folds as (select * from {{ ref('reorder_folds') }}),

sizes as (select * from {{ ref('int_reorder__fold_sizes') }}),

visible as (select * from {{ ref('int_reorder__visible') }}),

orders as (select * from {{ ref('stg_reorder__orders') }}),

lines as (select * from {{ ref('stg_reorder__lines') }}),

panel as (
    select
        visible.fold_id,
        orders.user_key,
        orders.order_number,
        -- Orders without dates are all equally recent.
        coalesce(folds.cutoff_day - orders.known_day, 1) as age
    from orders
    inner join visible on orders.user_key = visible.user_key and orders.order_number <= visible.last_order
    inner join folds on visible.fold_id = folds.fold_id
    inner join sizes on visible.fold_id = sizes.fold_id
    where {{ stable_draw('visible.user_key', salt='neighbours') }} < sizes.panel_share
)

select panel.*, lines.item_key
from lines
inner join panel on lines.user_key = panel.user_key and lines.order_number = panel.order_number
