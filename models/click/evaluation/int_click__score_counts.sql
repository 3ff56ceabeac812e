-- One row per validate or test role, method and score in millionths: its impressions, clicks and summed log loss.
{{ config(tags=['backtest']) }}

with scores as (
    select
        *,
        -- A rule may be certain and wrong, which would cost infinitely much.
        least(greatest(cast(score as double), 1e-6), 1 - 1e-6) as chance
    from {{ ref('int_click__method_scores') }}
    where role != 'predict'
)

select
    role,
    method,
    {{ click_millionths('score') }} as millionths,
    count(*) as impressions,
    cast(sum(label) as bigint) as clicks,
    {{ exact_sum('-ln(case when label = 1 then chance else 1 - chance end)') }} as loss
from scores
group by 1, 2, 3
