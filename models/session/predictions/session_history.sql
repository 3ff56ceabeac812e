-- One row per live cutoff, session, objective and position ever submitted; one without a session if there was none.
-- Predicting a cutoff again replaces its rows, unless a later one has been predicted.
{{ keep_history(key=['cutoff_ms']) }}

with days as (select max(day) as last_day from {{ ref('stg_session__census') }} where set_aside is null),

-- The rest of a contest's cut test session never arrives, so those lists are not kept.
live as (
    select cutoffs.cutoff_ms
    from {{ ref('stg_session__cutoffs') }} as cutoffs
    cross join days
    inner join {{ ref('int_session__fitted') }} as fitted on days.last_day >= fitted.last_day
    where
        not cutoffs.is_backtest and (cutoffs.cuts_sessions or not cutoffs.has_test_file)
    {% if has_history() %}
        and cutoffs.cutoff_ms not in (
            select kept.cutoff_ms from {{ this }} as kept
            where kept.cutoff_ms < (select max(latest.cutoff_ms) from {{ this }} as latest)
        )
    {% endif %}
),

chosen as (select method from {{ ref('int_session__choice') }}),

submitted as (
    select
        live.cutoff_ms,
        targets.session_id,
        lists.objective,
        lists.position,
        {{ id_of('lists.item_key') }} as item_id,
        profiles.last_ms,
        profiles.last_position,
        case when targets.user_key is not null then targets.user_id end as user_id
    from {{ ref('int_session__live_lists') }} as lists
    cross join live
    inner join {{ ref('int_session__targets') }} as targets
        on lists.fold_id = targets.fold_id and lists.session_key = targets.session_key
    inner join {{ ref('int_session__profiles') }} as profiles
        on targets.is_backtest = profiles.is_backtest and lists.session_key = profiles.session_key
    {{ join_ids('session', 'lists.item_key') }}
    where lists.position <= 20
)

select
    *,
    {{ run_time() }} as predicted_at
from live
cross join chosen
left join submitted using (cutoff_ms)
