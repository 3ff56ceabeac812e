-- One row per validate, test or predict fold, method, user and listed product.
{{ partition_by('user_key', of='int_reorder__shortlist', fan_out=20) }}

with customers as (
    select fold_id, user_key from {{ ref('int_reorder__targets') }}
    where role <> 'train'
),

favourites as (select fold_id, user_key, item_key, habit as strength from {{ ref('int_reorder__shortlist') }}),

scored as (
    select fold_id, user_key, item_key, score, score as strength, true as is_personal
    from {{ ref('int_reorder__shortlist') }}

    union all

    select
        scores.fold_id,
        scores.user_key,
        scores.item_key,
        scores.score,
        scores.score as strength,
        not sellers.is_best_seller as is_personal
    from {{ ref('reorder_scores') }} as scores
    inner join {{ ref('int_reorder__sellers') }} as sellers
        on scores.fold_id = sellers.fold_id and scores.item_key = sellers.item_key
    where scores.is_new
)

select * from (
    {{ ranked_lists('reorder', 'customers', 'scored', 'favourites', ref('int_reorder__sellers')) }}
) as lists
