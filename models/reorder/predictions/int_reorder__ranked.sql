-- One row per validate, test or predict fold, user and product bought before, from the likeliest down.
-- Without a model the products bought most, lately, come first.
with features as (select * from {{ ref('reorder_features') }}),

scores as (select * from {{ ref('reorder_scores') }})

select
    features.fold_id,
    features.role,
    features.user_key,
    features.item_key,
    features.label,
    scores.score,
    cast(row_number() over (
        partition by features.fold_id, features.user_key
        order by scores.score desc nulls last, features.pair_recent_rank asc
    ) as int) as rank
from features
left join scores
    on
        features.fold_id = scores.fold_id
        and features.user_key = scores.user_key
        and features.item_key = scores.item_key
where features.role <> 'train' and not features.is_new
