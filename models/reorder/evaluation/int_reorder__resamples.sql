{{ resampled_scores('reorder') }}
