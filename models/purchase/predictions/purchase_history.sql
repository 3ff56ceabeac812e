-- One row per predicted period, user and item ever submitted. Predicting a period again replaces its rows.
{{ keep_history(key=['first_date', 'last_date']) }}

select
    folds.first_date,
    folds.last_date,
    predictions.method,
    predictions.user_id,
    predictions.item_id,
    predictions.score
from {{ ref('purchase_predictions') }} as predictions
inner join {{ ref('int_purchase__choice') }} as choice on predictions.method = choice.method
inner join {{ ref('purchase_folds') }} as folds on predictions.fold_id = folds.fold_id
where predictions.role = 'predict'
