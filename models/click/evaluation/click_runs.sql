{{ runs('click') }}
