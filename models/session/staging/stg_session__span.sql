{{ day_span(ref('stg_session__counts'), given_cutoff('session')) }}
