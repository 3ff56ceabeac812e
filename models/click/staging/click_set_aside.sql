{{ set_aside_rows('click') }}
