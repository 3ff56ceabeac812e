-- One row per fold, user and aisle in which the user bought before the target order.
{{ partition_by('user_key', of='int_reorder__pair_features') }}

with pairs as (select * from {{ ref('int_reorder__pair_features') }}),

products as (select * from {{ ref('int_reorder__visible_products') }})

select
    pairs.fold_id,
    pairs.user_key,
    products.aisle_key,
    products.department_key,
    count(*) as products,
    cast(sum(pairs.pair_orders) as bigint) as purchases,
    {{ exact_sum('pairs.pair_slow_decay') }} as slow_decay,
    min(pairs.pair_orders_since) as orders_since,
    min(pairs.pair_orders_since_first) as orders_since_new_product
from pairs
inner join products on pairs.fold_id = products.fold_id and pairs.item_key = products.item_key
group by pairs.fold_id, pairs.user_key, products.aisle_key, products.department_key
