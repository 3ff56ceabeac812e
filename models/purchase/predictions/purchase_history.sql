-- One row per predicted period, user and item ever submitted. An empty submission is one row without a user.
-- Predicting a period again replaces its rows only while it is still to come: what was really submitted stays.
{{ keep_history(key=['first_date', 'last_date']) }}

with folds as (select * from {{ ref('purchase_folds') }} where role = 'predict'),

choice as (select * from {{ ref('int_purchase__choice') }}),

submitted as (
    select predictions.*
    from {{ ref('purchase_predictions') }} as predictions
    inner join choice on predictions.method = choice.method
),

{% if has_history() %}
    kept as (select distinct first_date, last_date from {{ this }}),
{% endif %}

period as (
    select
        folds.*,
        -- With --cutoff, the log may go on to show what happened.
        {{ given_cutoff('purchase') is not none }}
        and folds.last_day <= (select max(hours.day) from {{ ref('stg_log__hours') }} as hours) as is_replayed
    from folds
    inner join {{ ref('int_purchase__fitted') }} as fitted on folds.cutoff_day > fitted.last_day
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
{% if has_history() %}
    left join kept on period.first_date = kept.first_date and period.last_date = kept.last_date
    where
        kept.first_date is null
        or not (period.is_replayed or period.first_date < (select max(later.first_date) from kept as later))
{% endif %}
