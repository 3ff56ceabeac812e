with days as (select * from {{ ref('stg_session__census') }} where set_aside is null)

{{ last_fitted_day('days', 'day') }}
