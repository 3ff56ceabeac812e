-- One row per live cutoff whose visitors have since gone on or come back: how the submission really did.
{{ keep_history(key=['cutoff_ms']) }}

-- The history holds the user's ids, so here they stand in for the keys.
with submitted as (
    select
        cutoff_ms as fold_id,
        'submitted' as method,
        session_id as session_key,
        objective,
        position,
        item_id as item_key
    from {{ ref('session_history') }}
),

-- A log that starts after a cutoff lacks what came next, so that cutoff's row stays as it is.
known as (
    select distinct cutoff_ms, method, session_id, user_id, last_ms, last_position
    from {{ ref('session_history') }}
    where cutoff_ms >= (select min(sessions.start_ms) from {{ ref('stg_session__sessions') }} as sessions)
),

named as (
    select
        sessions.session_key,
        sessions.user_key,
        {{ id_of('sessions.user_key') }} as user_id,
        {{ session_id('sessions') }} as session_id
    from {{ ref('stg_session__sessions') }} as sessions
    {{ join_session_ids('sessions') }}
    where sessions.end_ms >= (select min(known.last_ms) from known)
),

users as (select distinct user_id, user_key from named),

asked as (
    select
        known.cutoff_ms as fold_id,
        known.session_id as target,
        named.session_key,
        users.user_key,
        known.cutoff_ms as cut_ms,
        known.last_ms,
        known.last_position,
        cast(null as bigint) as labels_to_ms
    from known
    left join named on known.session_id = named.session_id
    left join users on known.user_id = users.user_id
),

events as ({{ session_later_events('asked') }}),

later as (
    select
        events.fold_id,
        events.target as session_key,
        events.position,
        events.event_type,
        {{ id_of('events.item_key') }} as item_key
    from events
    {{ join_ids('session', 'events.item_key') }}
),

actual as ({{ session_labels('later') }}),

methods as (select 'submitted' as method),

tallies as (
    select * from ({{ session_tally('submitted', 'actual', 'methods') }}) as tallied
    where actual > 0
),

scores as ({{ summarise('tallies', ['fold_id']) }})

select
    scores.fold_id as cutoff_ms,
    (select max(known.method) from known where known.cutoff_ms = scores.fold_id) as method,
    scores.score,
    scores.precision,
    scores.recall,
    scores.hits,
    scores.predicted,
    scores.actual,
    {{ is_simulated('session') }} as simulated
from scores
