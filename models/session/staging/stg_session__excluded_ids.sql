{{ excluded_ids('session') }}
