{{ importance('purchase') }}
