-- One row per validate or test fold, method and user: the F1 of that user's order.
{{ config(tags=['backtest']) }}

with targets as (
    select * from {{ ref('int_reorder__targets') }}
    where role in ('validate', 'test')
),

predicted as (
    select * from {{ ref('reorder_predictions') }}
    where role in ('validate', 'test')
),

answers as (select * from {{ ref('int_reorder__answers') }}),

actual as (
    select answers.*
    from answers
    inner join targets on answers.fold_id = targets.fold_id and answers.user_key = targets.user_key
),

methods as (select distinct method from predicted),

tallies as ({{ reorder_tally('predicted', 'actual', 'methods', unit='user_key') }})

select
    tallies.*,
    case
        when targets.order_number <= 4 then 'new: up to 3 earlier orders'
        when targets.order_number <= 8 then 'light: 4 to 7'
        when targets.order_number <= 20 then 'regular: 8 to 19'
        else 'heavy: 20 or more'
    end as segment
from tallies
inner join targets on tallies.fold_id = targets.fold_id and tallies.unit_key = targets.user_key
