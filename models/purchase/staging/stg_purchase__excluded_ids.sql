{{ excluded_ids('purchase') }}
