{{ user_catalogue('reorder') }}
