-- One row per usable event that came without a session id, with the session that its user and time imply.
{% set gap_ms = whole_setting('session_gap_minutes') * 60000 %}

with events as (select * from {{ ref('stg_session__usable') }} where session_key is null),

pauses as (
    select
        *,
        instant_ms - lag(instant_ms) over (partition by user_key order by instant_ms) as pause_ms
    from events
),

-- The default frame takes in every event of the same instant, so tied events share a session.
visits as (
    select
        *,
        max(case when pause_ms is null or pause_ms > {{ gap_ms }} then instant_ms end)
            over (partition by user_key order by instant_ms)
            as start_ms
    from pauses
)

select
    {{ hashed_key("concat(cast(user_key as string), '@', cast(start_ms as string))") }} as session_key,
    user_key,
    item_key,
    instant_ms,
    day,
    sequence,
    event_type,
    is_test
from visits
