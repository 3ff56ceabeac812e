-- One row per scored candidate of a validate or test fold, with what happened.
{{ config(tags=['backtest'], materialized='view') }}

select
    scores.fold_id,
    scores.user_key,
    scores.item_key,
    scores.role,
    scores.score,
    case when labels.fold_id is null then 0 else 1 end as label
from {{ ref('purchase_scores') }} as scores
left join {{ ref('purchase_truth') }} as labels
    on scores.fold_id = labels.fold_id and scores.user_key = labels.user_key and scores.item_key = labels.item_key
where scores.role != 'predict'
