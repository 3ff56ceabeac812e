{{ text_ids('click') }}
