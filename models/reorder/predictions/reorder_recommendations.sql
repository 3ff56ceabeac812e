-- One row per user and rank: the "buy it again" list for the order to predict.
with ranked as (select * from {{ ref('int_reorder__ranked') }}),

targets as (select * from {{ ref('int_reorder__targets') }}),

products as (select * from {{ ref('stg_reorder__products') }})

select
    targets.user_id,
    ranked.rank,
    products.product_id,
    products.product_name,
    ranked.score
from ranked
inner join targets on ranked.fold_id = targets.fold_id and ranked.user_key = targets.user_key
inner join products on ranked.item_key = products.item_key
where ranked.role = 'predict' and ranked.rank <= {{ whole_setting('nextbuy_top_n') }}
