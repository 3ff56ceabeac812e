{{ unavailable_items('reorder') }}
