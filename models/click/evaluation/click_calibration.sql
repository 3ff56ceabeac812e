with scored as (select * from {{ ref('click_scores') }} where role != 'predict')

{{ calibration('click', 'scored') }}
