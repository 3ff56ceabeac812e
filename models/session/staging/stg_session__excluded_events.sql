{{ excluded_events('session') }}
