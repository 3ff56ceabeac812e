-- One row per fold, user and never-bought candidate. A third of a user's room is for best sellers, and the rest for
-- what goes with the user's own products.
with neighbours as (select * from {{ ref('int_reorder__neighbours') }}),

sellers as (select * from {{ ref('int_reorder__sellers') }}),

sizes as (select * from {{ ref('int_reorder__fold_sizes') }}),

pairs as (select * from {{ ref('int_reorder__pair_features') }}),

suggested as (
    select neighbours.fold_id, neighbours.user_key, neighbours.item_key
    from neighbours
    inner join sizes on neighbours.fold_id = sizes.fold_id
    inner join sellers on neighbours.fold_id = sellers.fold_id and neighbours.item_key = sellers.item_key
    where
        sellers.popularity_rank <= floor(sizes.new_candidates / 3)
        or neighbours.affinity_rank <= sizes.new_candidates - floor(sizes.new_candidates / 3)
)

select suggested.*
from suggested
anti join pairs using (fold_id, user_key, item_key)
