-- One row per cutoff and event that it may see. Candidates and features read events only from here.
{{ config(materialized='view') }}
{% set columns = 'session_key, position, item_key, event_type, instant_ms, previous_item_key' %}

select
    false as is_backtest,
    {{ columns }}
from {{ ref('stg_session__events') }} as events
where not exists (
    select 1 from {{ ref('stg_session__cut_events') }} as cut
    where not cut.is_backtest and cut.is_hidden and cut.session_key = events.session_key and cut.position = events.position
)

union all

select
    true as is_backtest,
    {{ columns }}
from {{ ref('stg_session__events') }}
where instant_ms < (select max(cutoff_ms) from {{ ref('stg_session__cutoffs') }} where is_backtest)

union all

select
    is_backtest,
    {{ columns }}
from {{ ref('stg_session__cut_events') }}
where is_backtest and not is_hidden
