{{ user_catalogue('log') }}
