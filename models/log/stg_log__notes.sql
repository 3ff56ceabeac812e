{{ reading_notes('log') }}
