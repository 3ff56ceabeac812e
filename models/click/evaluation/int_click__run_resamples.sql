{{ run_resamples('click') }}
