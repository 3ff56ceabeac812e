-- One row per fold and session to recommend for.
{{ config(tags=['fold_design']) }}

with sessions as (select * from {{ ref('stg_session__sessions') }}),

cut_events as (select * from {{ ref('stg_session__cut_events') }}),

cutoffs as (select * from {{ ref('stg_session__cutoffs') }}),

folds as (select * from {{ ref('session_folds') }}),

wanted as (
    select
        cutoffs.is_backtest,
        sessions.session_key
    from sessions
    inner join cutoffs on not cutoffs.is_backtest
    where
        case
            when cutoffs.has_test_file then sessions.is_test
            else cutoffs.cutoff_ms - sessions.end_ms between 1 and {{ whole_setting('session_active_hours') * 3600000 }}
        end

    union

    select
        is_backtest,
        session_key
    from cut_events
    where is_backtest
),

drawn as (
    select
        *,
        {{ stable_draw('session_key', salt='fold') }} as fold_draw
    from wanted
)

select
    folds.fold_id,
    folds.role,
    drawn.is_backtest,
    drawn.session_key,
    {{ session_id('sessions') }} as session_id,
    {{ id_of('sessions.user_key') }} as user_id,
    {{ stable_draw('drawn.session_key', salt='sample') }} as draw
from drawn
inner join folds
    on drawn.is_backtest = folds.is_backtest and drawn.fold_draw >= folds.from_draw and drawn.fold_draw < folds.to_draw
inner join sessions on drawn.session_key = sessions.session_key
{{ join_session_ids('sessions') }}
