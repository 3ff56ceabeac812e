-- One row per product and day on which it sold. Empty where orders have no dates.
with logged_lines as (select * from {{ ref('stg_reorder__logged_lines') }}),

orders as (select * from {{ ref('stg_reorder__orders') }}),

lines as (
    select
        logged_lines.item_key,
        orders.known_day as day,
        logged_lines.price,
        row_number() over (
            partition by logged_lines.user_key, logged_lines.item_key order by logged_lines.order_number
        ) = 1 as is_first
    from logged_lines
    inner join orders on logged_lines.user_key = orders.user_key and logged_lines.order_number = orders.order_number
)

select
    item_key,
    day,
    cast(count(*) as int) as sales,
    cast(count(case when is_first then 1 end) as int) as first_sales,
    {{ reorder_mean_price('price') }} as price
from lines
group by item_key, day
