{{ reading_notes('purchase') }}
