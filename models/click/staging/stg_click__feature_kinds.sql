{{ feature_kinds('click') }}
