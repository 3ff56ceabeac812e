{{ named_candidate_features('purchase') }}
