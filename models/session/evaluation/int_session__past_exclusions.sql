{{ past_exclusions('session') }}
