{{ click_earlier_rate('item_key', 'item', strength=20, in_detail=click_counts_so_far()) }}
