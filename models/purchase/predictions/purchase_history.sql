-- One row per predicted period, user and item ever submitted. Predicting a period again replaces its rows,
-- unless --cutoff replays the past: what was really submitted then stays.
{{ keep_history(key=['first_date', 'last_date']) }}

-- depends_on: {{ ref('stg_purchase__hours') }}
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
where
    predictions.role = 'predict'
    and folds.cutoff_day > (select fitted.last_day from {{ ref('int_purchase__fitted') }} as fitted)
{% if is_incremental() and setting('purchase_cutoff') is not none %}
    and not (
        folds.first_date in (select kept.first_date from {{ this }} as kept)
        and folds.last_day <= (select max(hours.day) from {{ ref('stg_purchase__hours') }} as hours)
    )
{% endif %}
