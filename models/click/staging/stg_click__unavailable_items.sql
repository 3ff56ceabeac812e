{{ unavailable_items('click') }}
