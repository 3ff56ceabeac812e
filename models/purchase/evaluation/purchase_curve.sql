with actuals as (
    select
        role,
        count(*) as actual
    from {{ ref('purchase_truth') }}
    group by role
)

{{ f1_curve('purchase', ref('int_purchase__scored'), 'actuals') }}
