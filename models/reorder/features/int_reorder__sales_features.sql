-- One row per fold and product: how it sells, and at what price, just before the cutoff. Empty without dates.
{% set windows = [1, 3, 7, 28] %}

with folds as (select * from {{ ref('reorder_folds') }}),

product_days as (select * from {{ ref('int_reorder__product_days') }}),

products as (select * from {{ ref('int_reorder__visible_products') }}),

order_days as (
    select known_day as day, count(*) as orders
    from {{ ref('stg_reorder__orders') }}
    group by known_day
),

shop as (
    select
        folds.fold_id,
        {% for days in windows %}
            sum(case when folds.cutoff_day - order_days.day <= {{ days }} then order_days.orders end)
                as orders_{{ days }}d,
        {% endfor %}
        sum(order_days.orders * {{ faded('folds.cutoff_day - order_days.day', 3) }}) as faded_orders,
        sum(order_days.orders) as orders,
        max(folds.cutoff_day - order_days.day) as age
    from order_days
    inner join folds on order_days.day < folds.cutoff_day
    group by folds.fold_id
),

seen as (
    select folds.fold_id, product_days.*, folds.cutoff_day - product_days.day as age
    from product_days
    inner join folds on product_days.day < folds.cutoff_day
),

sold as (
    select
        fold_id,
        item_key,
        {% for days in windows %}
            sum(case when age <= {{ days }} then sales else 0 end) as sales_{{ days }}d,
        {% endfor %}
        sum(case when age <= 7 then first_sales else 0 end) as first_sales_7d,
        sum(cast(sales as bigint) * {{ faded('age', 3) }}) as faded_sales,
        sum(sales) as sales,
        min(age) as last_age,
        max(age) as age,
        {{ reorder_mean_price('price') }} as usual_price,
        max_by(price, case when price is not null then day end) as last_price
    from seen
    group by fold_id, item_key
),

-- Per 1,000 orders of the same days, so that a holiday or a growing shop changes nothing.
rates as (
    select
        sold.fold_id,
        sold.item_key,
        {% for days in windows %}
            1e3 * {{ ratio('sold.sales_' ~ days ~ 'd', 'shop.orders_' ~ days ~ 'd') }} as rate_{{ days }}d,
        {% endfor %}
        1e3 * {{ ratio('sold.first_sales_7d', 'shop.orders_7d') }} as first_rate_7d,
        1e3 * {{ ratio('sold.faded_sales', 'shop.faded_orders') }} as rate_now,
        1e3 * sold.sales / shop.orders as rate_ever,
        1e3 * {{ ratio('sum(sold.faded_sales) over aisle', 'shop.faded_orders') }} as aisle_rate_now,
        1e3 * (sum(sold.sales) over aisle) / shop.orders as aisle_rate_ever,
        {{ ratio('sold.faded_sales', 'sum(sold.faded_sales) over aisle') }} as share_of_aisle,
        sold.last_age,
        sold.age / shop.age as age_share,
        sold.usual_price,
        sold.last_price
    from sold
    inner join shop on sold.fold_id = shop.fold_id
    inner join products on sold.fold_id = products.fold_id and sold.item_key = products.item_key
    window aisle as (partition by sold.fold_id, products.aisle_key)
)

select
    fold_id,
    item_key,
    {% for days in windows %}
        cast(rate_{{ days }}d as float) as product_sales_{{ days }}d,
    {% endfor %}
    cast(first_rate_7d as float) as product_first_sales_7d,
    cast(rate_now as float) as product_sales_now,
    cast((rate_1d + 0.5) / (rate_7d + 0.5) as float) as product_trend_1d,
    cast((rate_3d + 0.2) / (rate_28d + 0.2) as float) as product_trend_3d,
    cast((rate_7d + 0.2) / (rate_ever + 0.2) as float) as product_trend_7d,
    last_age as product_days_unsold,
    cast(age_share as float) as product_age_share,
    cast(last_price as float) as product_price,
    cast(usual_price as float) as product_usual_price,
    cast({{ ratio('last_price', 'usual_price') }} as float) as product_price_to_usual,
    cast(share_of_aisle as float) as product_share_of_aisle,
    cast(aisle_rate_now as float) as aisle_sales_now,
    cast(aisle_rate_now / aisle_rate_ever as float) as aisle_trend
from rates
