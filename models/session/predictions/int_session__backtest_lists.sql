-- One row per validate or test fold, method, session, objective and position.
{{ partition_by('session_key', of='int_session__targets', fan_out='case when fold_id in (1, 2) then 1000 else 0 end') }}

{{ session_lists(fold_ids=[1, 2]) }}
