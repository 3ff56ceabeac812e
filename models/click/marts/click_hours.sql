{{ click_rates_by('hour') }}
