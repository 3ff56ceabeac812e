-- One row per user and order: its header, its size, and how many products the user had bought before it.
with orders as (select * from {{ ref('stg_reorder__orders') }}),

lines as (select * from {{ ref('stg_reorder__lines') }}),

sizes as (
    select
        user_key,
        order_number,
        cast(count(*) as int) as basket_size,
        cast(count(cycle_orders) as int) as reorders
    from lines
    group by user_key, order_number
)

select
    orders.user_key,
    orders.order_number,
    orders.order_key,
    orders.is_to_predict,
    orders.order_weekday,
    orders.order_hour,
    orders.gap_days,
    orders.known_day,
    orders.user_day,
    orders.orders_back,
    coalesce(sizes.basket_size, 0) as basket_size,
    coalesce(sizes.reorders, 0) as reorders,
    cast(coalesce(sum(sizes.basket_size - sizes.reorders) over earlier, 0) as int) as known_products
from orders
left join sizes on orders.user_key = sizes.user_key and orders.order_number = sizes.order_number
window earlier as (
    partition by orders.user_key order by orders.order_number rows between unbounded preceding and 1 preceding
)
