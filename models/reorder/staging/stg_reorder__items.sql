{{ item_catalogue('reorder') }}
