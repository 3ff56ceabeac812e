{{ item_names('session') }}
