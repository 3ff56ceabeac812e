{{ list_resamples('reorder') }}
