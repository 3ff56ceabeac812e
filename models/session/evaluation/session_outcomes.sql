-- One row per live cutoff whose visitors have since gone on or come back: how the submission really did.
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
    select distinct cutoff_ms as fold_id, cutoff_ms, predicted_at, method, session_id, user_id, last_ms, last_position
    from {{ ref('session_history') }}
    where cutoff_ms >= (select min(sessions.start_ms) from {{ ref('stg_session__sessions') }} as sessions)
),

excluded as (select * from {{ ref('int_session__excluded_events') }}),

all_events as (
    select session_key, instant_ms, position, item_key, event_type from {{ ref('stg_session__events') }}
    union all
    select session_key, instant_ms, 0 as position, item_key, event_type from excluded
),

sessions as (
    select
        session_key,
        min(user_key) as user_key,
        bool_or(is_derived) as is_derived,
        min(start_ms) as start_ms,
        max(end_ms) as end_ms
    from (
        select session_key, user_key, is_derived, start_ms, end_ms from {{ ref('stg_session__sessions') }}
        where end_ms >= (select min(known.last_ms) from known)
        union all
        select session_key, user_key, false, instant_ms as start_ms, instant_ms as end_ms from excluded
    ) as parts
    group by session_key
),

named as (
    select
        sessions.session_key,
        sessions.user_key,
        {{ id_of('sessions.user_key') }} as user_id,
        {{ session_id('sessions') }} as session_id
    from sessions
    {{ join_session_ids('sessions') }}
),

users as (select distinct user_id, user_key from named),

asked as (
    select
        known.fold_id,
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

events as ({{ session_later_events('asked', 'all_events', 'sessions') }}),

happened as (
    select
        events.*,
        known.user_id,
        {{ id_of('events.item_key') }} as item_id
    from events
    inner join known on events.fold_id = known.fold_id and events.target = known.session_id
    {{ join_ids('session', 'events.item_key') }}
),

counted as ({{ not_excluded_then('session', 'happened', 'known') }}),

later as (
    select
        fold_id,
        target as session_key,
        row_number() over (partition by fold_id, target order by instant_ms, position, item_id) as position,
        event_type,
        item_id as item_key
    from counted
),

actual as ({{ session_labels('later') }}),

methods as (select 'submitted' as method),

tallies as (
    select * from ({{ session_tally('submitted', 'actual', 'methods') }}) as tallied
    where actual > 0
),

made as (select distinct fold_id, cutoff_ms, method from known where fold_id in (select actual.fold_id from actual))

{{ outcomes('session', 'made', 'tallies', key=['cutoff_ms'], about=['method'], evidence='actual') }}
