-- One row per rule, fold, session, objective and item on offer. A session's 20 highest scores make its list.
-- To add a rule, add a branch to `rules`; without an objective, it serves all three.
{{ config(materialized='view') }}

with rules as (
    select 'covisitation' as method, fold_id, session_key, 'clicks' as objective, item_key, -candidate_rank as score
    from {{ ref('session_features') }}

    union all

    select
        'covisitation', fold_id, session_key, 'carts', item_key,
        coalesce(1e7 + own_interest, votes + 5 * type_votes - candidate_rank / 1000)
    from {{ ref('session_features') }}

    union all

    select
        'covisitation', fold_id, session_key, 'orders', item_key,
        coalesce(1e7 + own_interest, votes + 5 * type_votes + 30 * bought_votes - candidate_rank / 1000)
    from {{ ref('session_features') }}

    union all

    select 'item_cf', fold_id, session_key, null, item_key, score
    from {{ ref('int_session__item_cf') }}
    -- Hundreds of items are on offer, and the rest would be ranked once for each objective.
    qualify
        row_number() over (partition by fold_id, session_key order by score desc, item_key asc)
        <= {{ session_list_length() }}

    union all

    select 'own_then_popular', fold_id, session_key, null, item_key, score_without_neighbours
    from {{ ref('int_session__item_cf') }}
    where score_without_neighbours is not null
)

select
    rules.fold_id,
    rules.method,
    rules.session_key,
    objectives.objective,
    rules.item_key,
    cast(rules.score as double) as score
from rules
inner join {{ session_objectives() }} on coalesce(rules.objective, objectives.objective) = objectives.objective
