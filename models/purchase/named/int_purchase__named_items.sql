{{ named_tallies('purchase', 'item', of='stg_log__events') }}
