-- One row per session.
with events as (select * from {{ ref('stg_session__sessionized') }})

select
    session_key,
    min(user_key) as user_key,
    min(instant_ms) filter (where user_key is not null) as user_known_ms,
    coalesce(min(user_key) != max(user_key), false) as has_several_users,
    bool_or(is_derived) as is_derived,
    bool_or(is_test) as is_test,
    count(*)::int as events,
    min(instant_ms) as start_ms,
    max(instant_ms) as end_ms
from events
group by session_key
