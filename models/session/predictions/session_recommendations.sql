-- One row per session to predict for and rank: what to show each visitor.
{{ config(materialized='view') }}

with refilled as (select * from {{ ref('int_session__refilled_lists') }}),

lists as (
    select live.fold_id, live.session_key, live.objective, live.position, live.item_key, live.score
    from {{ ref('int_session__live_lists') }} as live
    anti join refilled on live.session_key = refilled.session_key
    -- Where every item is unavailable, there is no refilled list either.
    anti join {{ ref('stg_session__unavailable_items') }} as unavailable on live.item_key = unavailable.item_key
    where live.position <= {{ whole_setting('nextbuy_top_n') }} and live.objective = {{ session_main_objective() }}

    union all

    select fold_id, session_key, objective, position, item_key, score from refilled
)

select
    targets.session_id,
    targets.user_id,
    lists.position as rank,
    {{ id_of('lists.item_key') }} as item_id,
    items.item_name,
    lists.score,
    lists.objective
from lists
inner join {{ ref('int_session__targets') }} as targets
    on lists.fold_id = targets.fold_id and lists.session_key = targets.session_key
left join {{ ref('stg_session__item_names') }} as items on lists.item_key = items.item_key
{{ join_ids('session', 'lists.item_key') }}
