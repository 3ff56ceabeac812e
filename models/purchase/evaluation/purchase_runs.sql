{{ runs('purchase') }}
