-- One row per fold and user known to it, asked about or not: the user's last order that the fold may see.
with folds as (select * from {{ ref('reorder_folds') }}),

orders as (select * from {{ ref('stg_reorder__orders') }})

select folds.fold_id, orders.user_key, max(orders.order_number) as last_order
from orders
inner join folds on orders.known_day < folds.cutoff_day
group by folds.fold_id, orders.user_key

union all

-- Without dates every user loses as many last orders as the fold's own users do.
select folds.fold_id, orders.user_key, orders.order_number - folds.orders_back - 1 as last_order
from orders
cross join folds
where folds.cutoff_day is null and orders.orders_back = 0
