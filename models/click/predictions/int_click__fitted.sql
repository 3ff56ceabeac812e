with labelled as (select * from {{ ref('click_folds') }} where role != 'predict')

{{ last_fitted_day('labelled', 'last_day') }}
