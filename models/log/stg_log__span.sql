{{ day_span(ref('stg_log__hours'), given_cutoff('log')) }}
