{{ importance('customer') }}
