{{ feature_kinds('log') }}
