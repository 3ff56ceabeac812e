-- One row per role: the share of purchases that any candidate reaches, which no model can exceed in recall.
{{ config(tags=['backtest']) }}

with candidates as (
    select
        role,
        count(*) as candidates,
        cast(sum(label) as bigint) as reached
    from {{ ref('purchase_features') }}
    group by role
),

actuals as (
    select
        role,
        count(*) as actual
    from {{ ref('purchase_truth') }}
    group by role
)

{{ ceiling('candidates', 'actuals') }}
