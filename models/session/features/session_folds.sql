-- One row per fold. The three labelled folds share one cutoff. In OTTO's layout they divide the held-out sessions by a
-- stable draw. In an own log they divide the held-out time, in whole steps.
{{ config(tags=['fold_design']) }}

with cutoffs as (select * from {{ ref('stg_session__cutoffs') }}),

roles (fold_id, role, from_share, to_share) as (
    values (0, 'predict', 0.0, 1.0), (1, 'test', 0.8, 1.0), (2, 'validate', 0.6, 0.8), (3, 'train', 0.0, 0.6)
),

folds as (
    select
        roles.*,
        cutoffs.*,
        cutoffs.cutoff_ms + cutoffs.steps * cutoffs.step_ms as end_ms,
        {{ quotient('cutoffs.steps + 2', 5) }} * cutoffs.step_ms as fifth_ms
    from roles
    inner join cutoffs on cutoffs.is_backtest = (roles.role != 'predict')
)

select
    fold_id,
    role,
    is_backtest,
    cutoff_ms,
    case when steps is null then from_share else 0 end * scored_share as from_draw,
    case when steps is null then to_share else 1 end * scored_share as to_draw,
    -- Fold ids count back in time, and train takes what the other two leave.
    end_ms - case when role = 'train' then steps * step_ms else fold_id * fifth_ms end as labels_from_ms,
    end_ms - (fold_id - 1) * fifth_ms as labels_to_ms
from folds
