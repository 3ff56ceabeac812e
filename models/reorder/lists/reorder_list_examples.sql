-- One row per rank in the lists of three customers, with the reason in words.
with pairs as (
    select
        user_key,
        item_key,
        pair_orders as times,
        cast(null as int) as last_day
    from {{ ref('int_reorder__pair_features') }} as pairs
    semi join {{ ref('reorder_folds') }} as folds on pairs.fold_id = folds.fold_id and folds.role = 'predict'
),

names as (select item_key, product_name as item_name from {{ ref('stg_reorder__products') }})

select * from ({{ list_examples('reorder', 'pairs', 'names') }}) as examples
