{{ list_choice('reorder') }}
