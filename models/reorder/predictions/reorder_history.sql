-- One row per prediction of an order and product that was submitted or recommended for it.
-- Only a prediction from a log that ends on the same day replaces one, and not once the order has been placed.
{{ keep_history(key=['user_id', 'previous_order', 'log_day']) }}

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

-- depends_on: {{ ref('int_reorder__all_purchases') }}
{% if has_history() %}
    kept as (select distinct user_id, previous_order, {{ reorder_mark('previous_order') }} from {{ this }}),

    since as (
        select user_id, moment from kept
        union distinct
        select user_id, moment from {{ ref('int_reorder__all_purchases') }}
    ),

    past as (
        select kept.*
        from kept
        semi join since on kept.user_id = since.user_id and kept.moment < since.moment
    ),
{% endif %}

log_end as (
    select
        coalesce(span.last_day, 0) as log_day,
        coalesce(span.last_day < fitted.last_day, false) as is_already_learned
    from {{ ref('stg_reorder__span') }} as span
    cross join {{ ref('int_reorder__fitted') }} as fitted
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
    targets.user_id,
    orders.order_mark as previous_order,
    products.product_id,
    bool_or(offers.submitted) as submitted,
    cast(min(offers.rank) as int) as rank,
    log_end.log_day
from offers
cross join choice
inner join log_end on not log_end.is_already_learned
inner join targets on offers.user_key = targets.user_key and targets.role = 'predict'
inner join orders on targets.user_key = orders.user_key and targets.order_number = orders.order_number + 1
left join products on offers.item_key = products.item_key
{% if has_history() %}
    anti join past on targets.user_id = past.user_id and orders.order_mark = past.previous_order
{% endif %}
group by choice.method, targets.user_id, orders.order_mark, products.product_id, log_end.log_day
