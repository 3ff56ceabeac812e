-- One row per validate or test fold, method, session, objective and position.
{% set folds = 'fold_id in (1, 2)' %}
{{ partition_by('session_key', of='int_session__targets', fan_out='case when ' ~ folds ~ ' then 1000 else 0 end') }}

{{ session_lists(folds) }}
