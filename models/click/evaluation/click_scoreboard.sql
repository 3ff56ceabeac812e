{{ scoreboard('click', metric='F1', variant=click_mode()) }}
