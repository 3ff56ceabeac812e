-- One row per user, order and product, with the same user's previous purchase of that product.
{{ config(post_hook='{{ nextbuy.reorder_refuse_broken(this) }}') }}

with orders as (select * from {{ ref('stg_reorder__orders') }}),

listed as (select * from {{ raw_input('reorder', 'lines') }}),

logged as (select * from {{ ref('stg_reorder__logged_lines') }}),

excluded_items as (select * from {{ raw_input('reorder', 'excluded_items') }}),

lines as (
    select
        orders.user_key,
        orders.order_number,
        orders.user_day,
        listed.item_key,
        listed.cart_position,
        listed.reordered = 1 as is_marked_reordered
    from listed
    inner join orders on listed.order_key = orders.order_key
    where not orders.is_to_predict
    union all
    select
        orders.user_key,
        orders.order_number,
        orders.user_day,
        logged.item_key,
        logged.cart_position,
        null as is_marked_reordered
    from logged
    inner join orders on logged.user_key = orders.user_key and logged.order_number = orders.order_number
),

kept as (
    select lines.*
    from lines
    anti join excluded_items on lines.item_key = excluded_items.item_key
)

select
    user_key,
    order_number,
    item_key,
    cast(cart_position as int) as cart_position,
    cast(row_number() over pair as int) as purchase_number,
    order_number - lag(order_number) over pair as cycle_orders,
    user_day - lag(user_day) over pair as cycle_days,
    case
        when order_number = lag(order_number) over pair then 'an order lists the same product twice'
        when is_marked_reordered <> (row_number() over pair > 1)
            then 'some `reordered` flags disagree with the earlier orders'
    end as refusal
from kept
window pair as (partition by user_key, item_key order by order_number)
