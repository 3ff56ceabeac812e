{{ last_fitted_day('purchase') }}
