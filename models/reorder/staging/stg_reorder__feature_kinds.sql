{{ feature_kinds('reorder') }}
