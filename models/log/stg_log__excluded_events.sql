{{ excluded_events('log') }}
