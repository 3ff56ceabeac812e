{{ reading_notes('click') }}
