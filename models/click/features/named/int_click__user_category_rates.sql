{{ partition_by('user_key', of='int_click__categories') }}
{{ click_crossed_rate('user_key', strength=3) }}
