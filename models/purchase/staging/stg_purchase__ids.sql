{{ text_ids('purchase') }}
