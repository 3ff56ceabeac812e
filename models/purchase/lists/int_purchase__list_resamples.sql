{{ list_resamples('purchase') }}
