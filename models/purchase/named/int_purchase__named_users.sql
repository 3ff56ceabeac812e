{{ named_tallies('purchase', 'user', of='stg_log__events') }}
