{{ text_ids('reorder') }}
