{{ click_earlier_rate('item_key', 'item_click_rate', strength=20) }}
