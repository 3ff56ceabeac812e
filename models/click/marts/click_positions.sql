{{ click_rates_by('position') }}
