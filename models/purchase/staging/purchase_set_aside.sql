{{ set_aside_rows('purchase') }}
