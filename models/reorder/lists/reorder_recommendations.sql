-- One row per user and rank: what to show for the order to predict, bought before or not.
with lists as (select * from {{ ref('int_reorder__lists') }}),

targets as (select * from {{ ref('int_reorder__targets') }}),

products as (select * from {{ ref('stg_reorder__products') }})

select
    targets.user_id,
    lists.rank,
    products.product_id,
    products.product_name,
    lists.score,
    lists.source,
    lists.is_new
from lists
inner join targets on lists.fold_id = targets.fold_id and lists.user_key = targets.user_key
inner join products on lists.item_key = products.item_key
where targets.role = 'predict' and lists.rank is not null and {{ makes_the_lists('reorder', 'lists.method') }}
