{{ importance('session') }}
