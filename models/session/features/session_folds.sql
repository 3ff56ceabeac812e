-- One row per fold. The three labelled folds share one cutoff, and divide the held-out sessions by a stable draw.
{{ config(tags=['fold_design']) }}

with cutoffs as (select * from {{ ref('stg_session__cutoffs') }}),

roles (fold_id, role, from_share, to_share) as (
    values (0, 'predict', 0.0, 1.0), (1, 'test', 0.8, 1.0), (2, 'validate', 0.6, 0.8), (3, 'train', 0.0, 0.6)
)

select
    roles.fold_id,
    roles.role,
    cutoffs.is_backtest,
    cutoffs.cutoff_ms,
    roles.from_share * cutoffs.scored_share as from_draw,
    roles.to_share * cutoffs.scored_share as to_draw
from roles
inner join cutoffs on cutoffs.is_backtest = (roles.role != 'predict')
