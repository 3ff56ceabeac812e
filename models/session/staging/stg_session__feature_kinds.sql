{{ feature_kinds('session') }}
