{{ run_resamples('reorder') }}
