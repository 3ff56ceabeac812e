-- One row per backtest fold, session, objective and item to find.
with hidden as (
    select
        targets.fold_id,
        events.*
    from {{ ref('stg_session__cut_events') }} as events
    inner join {{ ref('int_session__targets') }} as targets
        on events.is_backtest = targets.is_backtest and events.session_key = targets.session_key
    where events.is_backtest and events.is_hidden
),

labels as ({{ session_labels('hidden') }})

select
    labels.*,
    folds.role
from labels
inner join {{ ref('session_folds') }} as folds on labels.fold_id = folds.fold_id
