{{ named_tallies('reorder', 'item', of='stg_reorder__lines') }}
