{{ text_ids('session') }}
