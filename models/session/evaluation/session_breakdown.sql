{{ score_breakdown('session') }}
