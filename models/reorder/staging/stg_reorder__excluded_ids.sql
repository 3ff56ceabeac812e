{{ excluded_ids('reorder') }}
