-- One row per prediction of an order and product that was submitted for it, or was among its likeliest reorders.
{{ keep_history(key=['user_id', 'previous_order', 'log_day']) }}

with orders as ({{ reorder_orders_to_keep() }}),

products as (select * from {{ ref('stg_reorder__products') }}),

choice as (select * from {{ ref('int_reorder__choice') }}),

predictions as (
    select * from {{ ref('reorder_predictions') }}
    where role = 'predict'
),

ranked as (
    select * from {{ ref('int_reorder__ranked') }}
    where role = 'predict'
),

offers as (
    select predictions.user_key, predictions.item_key, true as submitted, null as rank
    from predictions
    inner join choice on predictions.method = choice.method
    union all
    select user_key, item_key, false as submitted, rank
    from ranked
    where rank <= {{ whole_setting('nextbuy_top_n') }}
)

select
    {{ run_time() }} as predicted_at,
    choice.method,
    orders.user_id,
    orders.previous_order,
    products.product_id,
    bool_or(offers.submitted) as submitted,
    cast(min(offers.rank) as int) as rank,
    orders.log_day
from offers
cross join choice
inner join orders on offers.user_key = orders.user_key
left join products on offers.item_key = products.item_key
group by choice.method, orders.user_id, orders.previous_order, products.product_id, orders.log_day
