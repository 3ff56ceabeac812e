-- One row per fold, method, session, objective and position. The predict fold has only the chosen method.
{{ config(materialized='view') }}

with lists as (
    select * from {{ ref('int_session__backtest_lists') }}
    union all
    select * from {{ ref('int_session__live_lists') }}
)

select
    lists.fold_id,
    targets.role,
    lists.method,
    targets.session_id,
    lists.objective,
    lists.position,
    {{ id_of('lists.item_key') }} as item_id,
    lists.score,
    lists.session_key,
    lists.item_key
from lists
inner join {{ ref('int_session__targets') }} as targets
    on lists.fold_id = targets.fold_id and lists.session_key = targets.session_key
{{ join_ids('session', 'lists.item_key') }}
