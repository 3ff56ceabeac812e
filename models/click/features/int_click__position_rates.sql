{{ click_earlier_rate('position', 'position_click_rate', strength=1) }}
