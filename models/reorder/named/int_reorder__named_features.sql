{{ named_candidate_features('reorder') }}
