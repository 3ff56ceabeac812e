{{ resampled_scores('click') }}
