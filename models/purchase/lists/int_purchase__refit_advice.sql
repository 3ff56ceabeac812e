{{ refit_advice('purchase', 'first_date') }}
