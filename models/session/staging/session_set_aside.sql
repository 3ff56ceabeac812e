{{ set_aside_rows('session') }}
