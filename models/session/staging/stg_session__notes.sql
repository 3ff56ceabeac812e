{{ reading_notes('session') }}
