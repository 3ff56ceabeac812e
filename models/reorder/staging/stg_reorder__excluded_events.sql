{{ excluded_events('reorder') }}
