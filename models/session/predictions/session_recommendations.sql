-- One row per session to predict for and rank: what to show each visitor.
{{ config(materialized='view') }}

select
    targets.session_id,
    targets.user_id,
    lists.position as rank,
    {{ id_of('lists.item_key') }} as item_id,
    items.item_name,
    lists.score,
    lists.objective
from {{ ref('int_session__live_lists') }} as lists
inner join {{ ref('int_session__targets') }} as targets
    on lists.fold_id = targets.fold_id and lists.session_key = targets.session_key
left join {{ ref('stg_session__items') }} as items on lists.item_key = items.item_key
{{ join_ids('session', 'lists.item_key') }}
where
    lists.position <= {{ whole_setting('nextbuy_top_n') }}
    and lists.objective = {{ session_main_objective() }}
