{{ last_fitted_day('click') }}
