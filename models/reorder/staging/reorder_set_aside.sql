{{ set_aside_rows('reorder') }}
