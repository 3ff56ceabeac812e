{{ runs('session') }}
