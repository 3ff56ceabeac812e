-- One row per validate, test or predict fold, session and candidate: the rankers' scores, under the user's ids.
{{ config(materialized='view') }}

select
    scores.fold_id,
    targets.role,
    targets.session_id,
    {{ id_of('scores.item_key') }} as item_id,
    scores.score_clicks,
    scores.score_carts,
    scores.score_orders,
    scores.session_key,
    scores.item_key
from {{ ref('int_session__scores') }} as scores
inner join {{ ref('int_session__targets') }} as targets
    on scores.fold_id = targets.fold_id and scores.session_key = targets.session_key
{{ join_ids('session', 'scores.item_key') }}
