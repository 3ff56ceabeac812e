-- One row per fold and session to recommend for. In an own log it has its cut; in OTTO's layout those columns are null.
{{ config(tags=['fold_design']) }}

with sessions as (select * from {{ ref('stg_session__sessions') }}),

cutoffs as (select * from {{ ref('stg_session__cutoffs') }}),

traits as (select * from {{ ref('stg_session__traits') }}),

folds as (select * from {{ ref('session_folds') }}),

of_contest as (
    select
        cutoffs.is_backtest,
        sessions.session_key
    from sessions
    inner join cutoffs on not cutoffs.is_backtest
    inner join traits on traits.is_contest
    where
        case
            when cutoffs.has_test_file then sessions.is_test
            else cutoffs.cutoff_ms - sessions.end_ms between 1 and {{ whole_setting('session_active_hours') * 3600000 }}
        end

    union

    select
        is_backtest,
        session_key
    from {{ ref('stg_session__cut_events') }}
    where is_backtest
),

-- `period_ms` decides the fold: the first instant that a label can have.
wanted as (
    select *, cut_ms as period_ms from {{ ref('int_session__moment_cuts') }}
    union all
    select *, last_ms as period_ms from {{ ref('int_session__event_cuts') }}
    union all
    select is_backtest, null, session_key, null, null, null, null, null from of_contest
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
    {{ stable_draw('drawn.session_key', salt='sample') }} as draw,
    drawn.user_key,
    drawn.cut_ms,
    drawn.last_ms,
    drawn.last_position,
    drawn.is_open,
    folds.labels_to_ms
from drawn
inner join folds
    on drawn.is_backtest = folds.is_backtest and drawn.fold_draw >= folds.from_draw and drawn.fold_draw < folds.to_draw
inner join sessions on drawn.session_key = sessions.session_key
{{ join_session_ids('sessions') }}
where folds.labels_to_ms is null or (drawn.period_ms >= folds.labels_from_ms and drawn.period_ms < folds.labels_to_ms)
