{{ resampled_scores('customer') }}
