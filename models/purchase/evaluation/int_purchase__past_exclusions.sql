{{ past_exclusions('purchase') }}
