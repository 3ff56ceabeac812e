-- One row per product that was bought: how often, by how many, and how much of that was reorders.
with lines as (select * from {{ ref('stg_reorder__lines') }}),

products as (select * from {{ ref('stg_reorder__products') }}),

counts as (
    select
        item_key,
        count(*) as purchases,
        count(cycle_orders) as reorders,
        count(case when purchase_number = 2 then 1 end) as repeat_buyers,
        avg(cycle_days) as days_between_purchases
    from lines
    group by item_key
)

select
    products.product_id,
    products.product_name,
    products.aisle_id,
    products.aisle_name,
    products.department_id,
    products.department_name,
    counts.purchases,
    counts.reorders,
    {{ ratio('counts.reorders', 'counts.purchases') }} as reorder_rate,
    counts.purchases - counts.reorders as buyers,
    counts.repeat_buyers,
    counts.days_between_purchases
from counts
inner join products on counts.item_key = products.item_key
