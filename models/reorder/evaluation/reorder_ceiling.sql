-- One row per role: the share of reorders that the candidates reach. Only reorder_max_candidates keeps it under 1.
{{ config(tags=['backtest']) }}

with targets as (
    select * from {{ ref('int_reorder__targets') }}
    where role in ('validate', 'test')
),

answers as (select * from {{ ref('int_reorder__answers') }}),

ranked as (select * from {{ ref('int_reorder__ranked') }}),

actuals as (
    select targets.role, count(answers.item_key) as actual
    from targets
    inner join answers on targets.fold_id = answers.fold_id and targets.user_key = answers.user_key
    group by targets.role
),

candidates as (
    select role, count(*) as candidates, cast(sum(label) as bigint) as reached from ranked
    group by role
)

{{ ceiling('candidates', 'actuals') }}
