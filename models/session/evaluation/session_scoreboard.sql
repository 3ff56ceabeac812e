{{ scoreboard('session', metric='weighted recall@20') }}
