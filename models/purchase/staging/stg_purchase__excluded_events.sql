{{ excluded_events('purchase') }}
