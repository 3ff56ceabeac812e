{{ item_names('log') }}
