{{ item_catalogue('click') }}
