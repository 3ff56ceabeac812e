{{ partition_by('item_key', of='int_click__categories') }}
{{ click_crossed_rate('item_key', strength=10) }}
