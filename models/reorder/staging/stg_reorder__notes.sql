{{ reading_notes('reorder') }}
