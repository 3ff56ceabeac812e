-- One row per rule with a click to validate on: the score, in millionths, from which it has its best F1 there.
{{ config(tags=['learned']) }}

with curve as (
    select
        method,
        millionths,
        sum(clicks) over downwards as hits,
        sum(impressions) over downwards as predicted,
        sum(clicks) over (partition by method) as actual,
        count(*) over (partition by method) as steps
    from {{ ref('int_click__score_counts') }}
    where role = 'validate' and method != 'model'
    window downwards as (partition by method order by millionths desc)
)

select
    method,
    millionths
from curve
-- A rule that gave every row one score had no history to go by, and its threshold would flag everything.
where actual > 0 and steps > 1
qualify row_number() over (partition by method order by hits / (predicted + actual) desc, millionths desc) = 1
