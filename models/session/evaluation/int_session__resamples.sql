{{ resampled_scores('session') }}
