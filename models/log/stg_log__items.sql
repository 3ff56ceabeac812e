{{ item_catalogue('log') }}
