with scored as (select * from {{ ref('click_scores') }} where role != 'predict'),

actuals as (
    select
        role,
        sum(label) as actual
    from scored
    group by role
)

{{ f1_curve('click', 'scored', 'actuals') }}
