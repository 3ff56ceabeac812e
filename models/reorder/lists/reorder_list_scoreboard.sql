{{ list_scoreboard('reorder') }}
