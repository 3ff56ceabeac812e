-- One row per fold and product, without an aisle that the log first names at or after the cutoff.
with folds as (select * from {{ ref('reorder_folds') }}),

products as (select * from {{ ref('stg_reorder__products') }})

select
    folds.fold_id,
    products.item_key,
    products.product_id,
    {% for column in ['aisle_key', 'aisle_id'] %}
        case when coalesce(products.aisle_day < folds.cutoff_day, true) then products.{{ column }} end as {{ column }},
    {% endfor %}
    products.department_key,
    products.department_id
from products
cross join folds
