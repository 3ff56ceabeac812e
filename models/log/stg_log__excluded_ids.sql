{{ excluded_ids('log') }}
