{{ scoreboard('purchase', metric='F1') }}
