{{ best_threshold('click') }}
