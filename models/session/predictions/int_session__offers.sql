-- One row per method, fold, session, objective and item on offer: the rules, and the rankers as the method `model`.
{{ config(materialized='view') }}

select * from {{ ref('int_session__rules') }}

union all

-- An objective with too few labels for a ranker of its own borrows the nearest one.
select
    scores.fold_id,
    'model' as method,
    scores.session_key,
    objectives.objective,
    scores.item_key,
    case objectives.objective
        when 'clicks' then coalesce(scores.score_clicks, scores.score_carts, scores.score_orders)
        when 'carts' then coalesce(scores.score_carts, scores.score_orders, scores.score_clicks)
        else coalesce(scores.score_orders, scores.score_carts, scores.score_clicks)
    end as score
from {{ ref('int_session__scores') }} as scores
cross join {{ session_objectives() }}
