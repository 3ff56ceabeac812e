-- One row per row of the log, in no order. `session_key` is null where the log gives none.
{{ config(materialized='view') }}

with events as ({{ labelled_events('session') }})

select
    session_key,
    user_key,
    item_key,
    instant_ms,
    day,
    sequence,
    {{ session_event_type('kind') }} as event_type,
    coalesce(part = 'test', false) as is_test,
    set_aside
from events
