{{ click_rates_by('network') }}
