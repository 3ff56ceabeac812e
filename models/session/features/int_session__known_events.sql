-- One row per cutoff and event that all its sessions may see. Candidates and features read events only from here and
-- from int_session__own_events.
{{ config(materialized='view') }}
{% set columns -%}
    events.session_key, events.position, events.item_key, events.event_type, events.instant_ms, events.previous_item_key
{%- endset %}

with hidden as (
    select * from {{ ref('stg_session__cut_events') }}
    where not is_backtest and is_hidden
),

backtest as (select cutoff_ms from {{ ref('stg_session__cutoffs') }} where is_backtest)

select false as is_backtest, {{ columns }}
from {{ ref('stg_session__events') }} as events
anti join hidden on events.session_key = hidden.session_key and events.position = hidden.position

union all

select true as is_backtest, {{ columns }}
from {{ ref('stg_session__events') }} as events
where events.instant_ms < (select max(backtest.cutoff_ms) from backtest)

union all

select true as is_backtest, {{ columns }}
from {{ ref('stg_session__cut_events') }} as events
where events.is_backtest and not events.is_hidden
