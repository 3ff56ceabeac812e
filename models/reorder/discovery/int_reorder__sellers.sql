{{ ranked_sellers(ref('int_reorder__panel_purchases')) }}
