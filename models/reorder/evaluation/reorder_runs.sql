{{ runs('reorder') }}
