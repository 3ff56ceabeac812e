with labelled as (select * from {{ ref('purchase_folds') }} where role != 'predict')

{{ last_fitted_day('labelled', 'last_day') }}
