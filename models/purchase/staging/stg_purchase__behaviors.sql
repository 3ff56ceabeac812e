{{ behavior_kinds('purchase') }}
