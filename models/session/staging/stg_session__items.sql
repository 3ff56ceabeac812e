{{ item_catalogue('session') }}
