-- One row per item and one of its strongest neighbours: viewed together, bought together.
{{ config(materialized='view') }}

select
    {{ id_of('pairs.item_key') }} as item_id,
    items.item_name,
    pairs.neighbour_rank as rank,
    {{ id_of('pairs.neighbour_key') }} as neighbour_id,
    neighbours.item_name as neighbour_name,
    pairs.viewed_sessions as viewed_together,
    pairs.bought_sessions as bought_together,
    {{ ratio('pairs.strength', 'pairs.item_strength') }} as share
from {{ ref('int_session__covisitation') }} as pairs
left join {{ ref('stg_session__item_names') }} as items on pairs.item_key = items.item_key
left join {{ ref('stg_session__item_names') }} as neighbours on pairs.neighbour_key = neighbours.item_key
{{ join_ids('session', 'pairs.item_key') }}
{{ join_ids('session', 'pairs.neighbour_key') }}
where not pairs.is_backtest
