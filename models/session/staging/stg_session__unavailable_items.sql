{{ unavailable_items('session') }}
