{{ item_catalogue('purchase') }}
