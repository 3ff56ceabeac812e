{{ runs('customer') }}
