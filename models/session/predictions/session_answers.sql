-- One row per session to predict for, objective and position: the submission of an own log, whose ids may hold spaces.
{{ config(materialized='view') }}

select
    targets.session_id,
    targets.user_id,
    lists.objective,
    lists.position,
    {{ id_of('lists.item_key') }} as item_id
from {{ ref('int_session__live_lists') }} as lists
inner join {{ ref('int_session__targets') }} as targets
    on lists.fold_id = targets.fold_id and lists.session_key = targets.session_key
{{ join_ids('session', 'lists.item_key') }}
where lists.position <= 20 and targets.cut_ms is not null
