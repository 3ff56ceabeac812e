{{ behavior_kinds('log') }}
