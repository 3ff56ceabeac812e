{{ run_resamples('session') }}
