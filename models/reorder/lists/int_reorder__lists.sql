-- One row per validate, test or predict fold, method, user and listed product.
{{ partition_by('user_key', of='int_reorder__pair_features', fan_out=3) }}

with customers as (
    select fold_id, user_key from {{ ref('int_reorder__targets') }}
    where role <> 'train'
),

scored as (
    select
        scores.fold_id,
        scores.user_key,
        scores.item_key,
        scores.score,
        scores.score as strength,
        not scores.is_new or coalesce(not sellers.is_best_seller, true) as is_personal
    from {{ ref('reorder_scores') }} as scores
    left join {{ ref('int_reorder__sellers') }} as sellers
        on scores.fold_id = sellers.fold_id and scores.item_key = sellers.item_key
),

favourites as (
    select fold_id, user_key, item_key, pair_slow_decay as strength
    from {{ ref('int_reorder__pair_features') }}
)

select * from (
    {{ ranked_lists('reorder', 'customers', 'scored', 'favourites', ref('int_reorder__sellers')) }}
) as lists
