{{ refit_advice('reorder', 'predicted_at') }}
