{{ score_breakdown('reorder') }}
