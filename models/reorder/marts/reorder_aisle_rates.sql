-- One row per department and aisle: how much of what is bought there was bought before.
with products as (select * from {{ ref('reorder_product_rates') }})

select
    department_id,
    department_name,
    aisle_id,
    aisle_name,
    count(*) as products,
    cast(sum(purchases) as bigint) as purchases,
    cast(sum(reorders) as bigint) as reorders,
    {{ ratio('sum(reorders)', 'sum(purchases)') }} as reorder_rate
from products
group by department_id, department_name, aisle_id, aisle_name
