{{ unavailable_items('log') }}
