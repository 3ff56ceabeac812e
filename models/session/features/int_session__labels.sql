-- One row per backtest fold, session, objective and item to find.
with labels as ({{ session_labels(ref('int_session__hidden_events')) }})

select
    labels.*,
    folds.role
from labels
inner join {{ ref('session_folds') }} as folds on labels.fold_id = folds.fold_id
