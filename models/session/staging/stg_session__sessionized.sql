-- One row per usable event, with its session, given or derived.
{{ config(materialized='view') }}
{% set columns = 'session_key, user_key, item_key, instant_ms, day, sequence, event_type, is_test' %}

select
    {{ columns }},
    false as is_derived
from {{ ref('stg_session__usable') }}
where session_key is not null

union all

select
    {{ columns }},
    true as is_derived
from {{ ref('stg_session__derived') }}
