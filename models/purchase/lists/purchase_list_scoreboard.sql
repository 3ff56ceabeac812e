{{ list_scoreboard('purchase') }}
