{{ user_catalogue('click') }}
