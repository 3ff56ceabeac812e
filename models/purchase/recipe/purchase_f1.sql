-- Step 5 of 5. One row per role and method: its F1 over distinct pairs. purchase_scoreboard adds the intervals.
{{ config(tags=['backtest']) }}

with predictions as (select * from {{ ref('purchase_predictions') }}),

truth as (select * from {{ ref('purchase_truth') }}),

predicted as (
    select
        predictions.role,
        predictions.method,
        count(truth.fold_id) as hits,
        count(*) as pairs
    from predictions
    left join truth
        on
            predictions.fold_id = truth.fold_id
            and predictions.user_key = truth.user_key
            and predictions.item_key = truth.item_key
    group by predictions.role, predictions.method
),

bought as (select role, count(*) as pairs from truth group by role),

methods as (select distinct method from predictions),

-- A method that bet on nothing in a role still missed its purchases.
counts as (
    select
        bought.role,
        methods.method,
        coalesce(predicted.hits, 0) as hits,
        coalesce(predicted.pairs, 0) as predicted,
        bought.pairs as actual
    from bought
    cross join methods
    left join predicted on bought.role = predicted.role and methods.method = predicted.method
)

select
    *,
    hits / nullif(predicted, 0) as precision,
    hits / actual as recall,
    2 * hits / (predicted + actual) as f1,
    {{ is_simulated('purchase') }} as simulated
from counts
