{{ run_resamples('purchase') }}
