-- One row per method, fold, user and item that the method submits.
with scores as (select * from {{ ref('purchase_scores') }}),

threshold as (select * from {{ ref('int_purchase__threshold') }}),

folds as (select * from {{ ref('purchase_folds') }}),

predictions as (
    select
        method,
        fold_id,
        user_key,
        item_key,
        cast(null as float) as score
    from {{ ref('int_purchase__rules') }}

    union all

    select
        'model' as method,
        scores.fold_id,
        scores.user_key,
        scores.item_key,
        scores.score
    from scores
    inner join threshold on {{ score_step('scores.score') }} >= threshold.step
)

select
    predictions.fold_id,
    folds.role,
    predictions.method,
    {{ id_of('predictions.user_key') }} as user_id,
    {{ id_of('predictions.item_key') }} as item_id,
    predictions.score,
    predictions.user_key,
    predictions.item_key
from predictions
inner join folds on predictions.fold_id = folds.fold_id
{{ join_ids('purchase', 'predictions.user_key') }}
{{ join_ids('purchase', 'predictions.item_key') }}
