-- One row per order ever predicted and product that was submitted or recommended for it.
-- A later prediction of the same order replaces the earlier one.
{{ keep_history(key=['user_id', 'previous_order']) }}

with targets as (select * from {{ ref('int_reorder__targets') }}),

orders as (select * from {{ ref('stg_reorder__orders') }}),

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
    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as predicted_at,
    choice.method,
    targets.user_id,
    orders.order_mark as previous_order,
    products.product_id,
    bool_or(offers.submitted) as submitted,
    cast(min(offers.rank) as int) as rank
from offers
cross join choice
inner join targets on offers.user_key = targets.user_key and targets.role = 'predict'
inner join orders on targets.user_key = orders.user_key and targets.order_number = orders.order_number + 1
left join products on offers.item_key = products.item_key
group by choice.method, targets.user_id, orders.order_mark, products.product_id
