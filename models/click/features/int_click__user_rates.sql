{{ click_earlier_rate('user_key', 'user_click_rate', strength=10) }}
