-- One row per segment of the live prediction.
with submission as (select * from {{ ref('customer_submission') }}),

features as (select * from {{ ref('customer_features') }} where role = 'predict')

select
    submission.segment,
    count(*) as customers,
    cast(sum(features.past_orders) as bigint) as past_orders,
    {{ amount_sum('features.past_spend') }} as past_spend,
    {{ exact_sum('submission.buy_probability') }} as expected_buyers,
    {{ exact_sum('submission.expected_orders') }} as expected_orders,
    {{ amount_sum('submission.expected_spend') }} as expected_spend
from submission
inner join features on submission.user_id = features.user_id
group by submission.segment
