with ranked as (
    select * from {{ ref('int_reorder__ranked') }}
    where role = 'test'
),

folds as (select * from {{ ref('reorder_folds') }}),

answers as (select * from {{ ref('int_reorder__answers') }}),

actual as (
    select answers.*
    from answers
    inner join folds on answers.fold_id = folds.fold_id
    where folds.role = 'test' and answers.item_key is not null
)

{{ top_n_quality('reorder', 'ranked', 'actual', ['user_key', 'item_key']) }}
