{{ run_resamples('customer') }}
