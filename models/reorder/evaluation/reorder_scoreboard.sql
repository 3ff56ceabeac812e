{{ scoreboard('reorder', 'mean F1') }}
