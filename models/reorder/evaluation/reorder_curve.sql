with scored as (
    select * from {{ ref('int_reorder__ranked') }}
    where role <> 'predict' and score is not null
)

{{ f1_curve('reorder', 'scored', ref('reorder_ceiling')) }}
