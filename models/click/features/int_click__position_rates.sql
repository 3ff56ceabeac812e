{{ click_earlier_rate('position', 'position', strength=1) }}
