-- One row per customer. Edit the segments here: `overdue` is the time since the last order, in the customer's own
-- usual gaps between orders.
with predictions as (select * from {{ ref('customer_predictions') }} where role = 'predict'),

features as (select * from {{ ref('customer_features') }} where role = 'predict'),

choice as (select * from {{ ref('int_customer__choice') }})

select
    predictions.user_id,
    predictions.buy_probability,
    predictions.expected_orders,
    predictions.expected_spend,
    case
        when features.overdue > 3 then 'lapsed'
        when features.overdue > 1.5 then 'lapsing'
        when features.past_orders = 1 then 'new'
        else 'active'
    end as segment
from predictions
inner join choice on predictions.method = choice.method
inner join features on predictions.user_key = features.user_key
