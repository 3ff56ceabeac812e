{{ text_ids('log') }}
