{{ behavior_kinds('reorder') }}
