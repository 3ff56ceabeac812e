{{ resampled_scores('purchase') }}
