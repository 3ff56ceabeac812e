{{ past_exclusions('reorder') }}
