-- One row per predicted period, user and item ever submitted. An empty submission is one row without a user.
{{ keep_history(key=['first_date', 'last_date']) }}

with period as ({{ purchase_period_to_keep() }}),

choice as (select * from {{ ref('int_purchase__choice') }}),

submitted as (
    select predictions.*
    from {{ ref('purchase_predictions') }} as predictions
    inner join choice on predictions.method = choice.method
)

select
    period.first_date,
    period.last_date,
    choice.method,
    submitted.user_id,
    submitted.item_id,
    submitted.score,
    {{ run_time() }} as predicted_at
from period
cross join choice
left join submitted on period.fold_id = submitted.fold_id
