{{ behavior_kinds('session') }}
