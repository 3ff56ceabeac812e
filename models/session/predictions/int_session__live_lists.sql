-- One row per session to predict for, objective and position, by the chosen method alone.
{{ partition_by('session_key', of='int_session__targets', fan_out=4 * whole_setting('session_candidates')) }}

{{ session_lists(fold_ids=[0], method=session_chosen_method()) }}
