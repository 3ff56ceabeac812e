{{ score_breakdown('click') }}
