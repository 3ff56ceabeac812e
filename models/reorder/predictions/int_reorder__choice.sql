{{ method_choice('reorder', fallback="'last_order'") }}
