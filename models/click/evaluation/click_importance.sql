{{ importance('click') }}
