-- One row: whether never-bought products are worth being candidates. Where users keep to their own products, or no
-- product is widely bought, they would add work and reach next to no purchase.
{{ config(tags=['learned', 'fold_design']) }}

with folds as (select * from {{ ref('reorder_folds') }}),

bought as (select * from {{ ref('int_reorder__bought') }}),

sellers as (select * from {{ ref('int_reorder__sellers') }}),

reach as (
    select avg(case when bought.is_new and sellers.popularity_rank <= 100 then 1e0 else 0e0 end) as share_reached
    from bought
    inner join folds on bought.fold_id = folds.fold_id
    left join sellers on bought.fold_id = sellers.fold_id and bought.item_key = sellers.item_key
    where folds.role = 'validate'
)

select share_reached, coalesce(share_reached >= 0.03, true) or {{ new_items_setting() }} > 0 as discovers
from reach
