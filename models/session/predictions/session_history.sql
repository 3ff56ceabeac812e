-- One row per live cutoff, session, objective and position ever submitted. Predicting a cutoff again replaces its rows.
-- The rest of a contest's cut test session never arrives, so those lists are not kept.
{{ keep_history(key=['cutoff_ms']) }}

select
    cutoffs.cutoff_ms,
    lists.method,
    targets.session_id,
    lists.objective,
    lists.position,
    {{ id_of('lists.item_key') }} as item_id,
    profiles.last_ms,
    profiles.last_position,
    case when targets.user_key is not null then targets.user_id end as user_id
from {{ ref('int_session__live_lists') }} as lists
inner join {{ ref('int_session__targets') }} as targets
    on lists.fold_id = targets.fold_id and lists.session_key = targets.session_key
inner join {{ ref('int_session__profiles') }} as profiles
    on targets.is_backtest = profiles.is_backtest and lists.session_key = profiles.session_key
inner join {{ ref('stg_session__cutoffs') }} as cutoffs on targets.is_backtest = cutoffs.is_backtest
{{ join_ids('session', 'lists.item_key') }}
where lists.position <= 20 and (cutoffs.cuts_sessions or not cutoffs.has_test_file)
