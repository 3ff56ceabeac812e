{{ named_tallies('reorder', 'user', of='stg_reorder__lines') }}
