-- One row per validate or test fold, method and user: pairs hit, predicted and bought.
{{ config(tags=['backtest']) }}

with predicted as (select * from {{ ref('purchase_predictions') }} where role != 'predict'),

actual as (select * from {{ ref('purchase_truth') }}),

methods as (select distinct method from {{ ref('purchase_predictions') }}),

users as (select * from {{ ref('int_purchase__user_features') }}),

tallies as ({{ purchase_tally('predicted', 'actual', 'methods') }})

select
    tallies.*,
    case
        when users.user_key is null then 'new users'
        when {{ event_count('users.user', 'all') }} < 50 then 'light users'
        when {{ event_count('users.user', 'all') }} < 1000 then 'regular users'
        else 'heavy users'
    end as segment
from tallies
left join users on tallies.fold_id = users.fold_id and tallies.unit_key = users.user_key
