{{ click_rates_by('date') }}
