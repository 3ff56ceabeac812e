{{ importance('reorder') }}
