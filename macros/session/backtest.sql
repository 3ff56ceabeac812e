{# The most steps, each of a day at most, that the backtest of an own log holds out. #}
{% macro session_max_steps() -%}
    {{ return(60) }}
{%- endmacro %}


{# What each visitor did after a cut: the rest of the session if it went on, or else the known user's next visit.
   The backtest and session_outcomes both take their labels from these events.
   `asked` has one row per fold_id and target, with session_key, user_key, cut_ms, the last_ms and last_position of the
   last event seen, and labels_to_ms, which may be null. #}
{% macro session_later_events(asked, events, sessions) %}
with rest as (
    select asked.fold_id, asked.target, events.instant_ms, events.position, events.item_key, events.event_type
    from {{ events }} as events
    inner join {{ asked }} as asked on events.session_key = asked.session_key
    where
        (
            events.instant_ms > asked.last_ms
            or (events.instant_ms = asked.last_ms and events.position > asked.last_position)
        )
        and coalesce(events.instant_ms < asked.labels_to_ms, true)
),

next_visits as (
    select asked.fold_id, asked.target, asked.cut_ms, asked.labels_to_ms, sessions.session_key
    from {{ asked }} as asked
    inner join {{ sessions }} as sessions
        on asked.user_key = sessions.user_key and asked.cut_ms <= sessions.end_ms
    anti join rest on asked.fold_id = rest.fold_id and asked.target = rest.target
    qualify
        row_number() over (partition by asked.fold_id, asked.target order by sessions.start_ms, sessions.session_key) = 1
)

select *, false as is_next_visit from rest

union all

select
    next_visits.fold_id, next_visits.target, events.instant_ms, events.position, events.item_key, events.event_type, true
from {{ events }} as events
inner join next_visits on events.session_key = next_visits.session_key
where events.instant_ms >= next_visits.cut_ms and coalesce(events.instant_ms < next_visits.labels_to_ms, true)
{% endmacro %}
