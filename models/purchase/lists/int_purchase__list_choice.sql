{{ list_choice('purchase') }}
