-- One row per fold and user who paid a known price: how dear the user's products are, and how often on offer.
with paid as (select * from {{ ref('int_reorder__prices_paid') }}),

sales as (select * from {{ ref('int_reorder__sales_features') }})

select
    paid.fold_id,
    paid.user_key,
    -- Geometric means, which one television among the groceries does not upset.
    cast(exp({{ exact_sum('ln(paid.price)') }} / count(*)) as float) as user_usual_price,
    cast(exp({{ exact_sum('ln(paid.price / sales.product_usual_price)') }} / count(*)) as float) as user_price_to_usual
from paid
inner join sales on paid.fold_id = sales.fold_id and paid.item_key = sales.item_key
group by paid.fold_id, paid.user_key
