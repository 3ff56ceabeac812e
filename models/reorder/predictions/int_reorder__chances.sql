-- One row per scored fold, user and product bought before: its chance, and its order's chance of None, if any.
{{ config(materialized='view') }}

with scores as (select * from {{ ref('reorder_scores') }}),

none_scores as (select * from {{ ref('int_reorder__none_scores') }})

select
    scores.fold_id,
    scores.user_key,
    scores.item_key,
    scores.score,
    none_scores.score as none_score
from scores
left join none_scores on scores.fold_id = none_scores.fold_id and scores.user_key = none_scores.user_key
where not scores.is_new
