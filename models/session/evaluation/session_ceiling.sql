-- One row per role and objective: the recall of a perfect ranking of the candidates, which no model can exceed.
{{ config(tags=['backtest']) }}

with candidates as (select * from {{ ref('int_session__candidates') }} where is_backtest),

sessions as (
    select
        labels.role,
        labels.objective,
        labels.session_key,
        least(20, count(candidates.item_key)) as reached,
        least(20, count(*)) as actual
    from {{ ref('int_session__labels') }} as labels
    left join candidates on labels.session_key = candidates.session_key and labels.item_key = candidates.item_key
    where labels.role != 'train'
    group by labels.role, labels.objective, labels.session_key
),

sizes as (
    select
        session_key,
        count(*) as candidates
    from candidates
    group by session_key
)

select
    sessions.role,
    sessions.objective as part,
    cast(sum(sizes.candidates) as bigint) as candidates,
    cast(sum(sessions.reached) as bigint) as reached,
    cast(sum(sessions.actual) as bigint) as actual,
    {{ ratio('sum(sessions.reached)', 'sum(sessions.actual)') }} as candidate_recall
from sessions
inner join sizes on sessions.session_key = sizes.session_key
group by sessions.role, sessions.objective
