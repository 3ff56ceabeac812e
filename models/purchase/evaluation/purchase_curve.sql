with actuals as (
    select
        role,
        count(*) as actual
    from {{ ref('int_purchase__labels') }}
    group by role
)

{{ f1_curve('purchase', ref('int_purchase__scored'), 'actuals') }}
