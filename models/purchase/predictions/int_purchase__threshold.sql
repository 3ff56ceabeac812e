{{ best_threshold('purchase') }}
