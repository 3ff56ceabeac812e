-- One row per predicted period and customer ever submitted.
-- Predicting a period again replaces its rows only while it is still to come: what was really submitted stays.
{{ keep_history(key=['first_date', 'last_date']) }}

with folds as (select * from {{ ref('customer_folds') }} where role = 'predict'),

choice as (select * from {{ ref('int_customer__choice') }}),

submission as (select * from {{ ref('customer_submission') }}),

period as ({{ period_to_keep('folds', '(select choice.last_day from choice)') }})

select
    period.first_date,
    period.last_date,
    choice.method,
    submission.user_id,
    submission.buy_probability,
    submission.expected_orders,
    submission.expected_spend,
    submission.segment,
    {{ run_time() }} as predicted_at
from period
cross join choice
cross join submission
