{{ click_earlier_rate('user_key', 'user', strength=10, in_detail=click_counts_so_far()) }}
