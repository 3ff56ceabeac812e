{{ last_fitted_day(ref('stg_reorder__span'), 'last_day') }}
