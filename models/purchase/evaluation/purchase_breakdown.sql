{{ score_breakdown('purchase') }}
