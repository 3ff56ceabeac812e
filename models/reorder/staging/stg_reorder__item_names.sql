{{ item_names('reorder') }}
