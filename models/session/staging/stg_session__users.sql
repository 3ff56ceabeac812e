{{ user_catalogue('session') }}
