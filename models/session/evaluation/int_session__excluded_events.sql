-- One row per event that only the settings keep out, in its session: the given one, or the user's visit around it,
-- or else one for the user's day.
{% set gap_ms = whole_setting('session_gap_minutes') * 60000 %}

with excluded as (
    select * from {{ ref('stg_session__excluded_events') }}
    where day <= (select max(census.day) from {{ ref('stg_session__census') }} as census where census.set_aside is null)
),

placed as (
    select
        excluded.*,
        min(visits.session_key) as visit_key
    from excluded
    left join {{ ref('stg_session__sessions') }} as visits
        on
            excluded.user_key = visits.user_key
            and excluded.instant_ms between visits.start_ms - {{ gap_ms }} and visits.end_ms + {{ gap_ms }}
    group by all
)

select distinct
    coalesce(
        session_key, visit_key, {{ hashed_key("concat(cast(user_key as string), '/', cast(day as string))") }}
    ) as session_key,
    user_key,
    instant_ms,
    item_key,
    {{ session_event_type('kind') }} as event_type
from placed
