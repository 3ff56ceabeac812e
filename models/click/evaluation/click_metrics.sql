-- One row per validate or test role and method: how good its scores are before any threshold.
{{ config(tags=['backtest']) }}

with counts as (
    select
        *,
        impressions - clicks as skips,
        sum(impressions - clicks) over (partition by role, method order by millionths) as skips_up_to_here
    from {{ ref('int_click__score_counts') }}
)

select
    role,
    method,
    '{{ click_mode() }}' as mode,
    -- The share of pairs of a click and a skip in which the click scores higher. A tie counts half.
    round({{ ratio('sum(clicks * (2 * skips_up_to_here - skips))', '2 * sum(clicks) * sum(skips)') }}, 9) as auc,
    round({{ exact_sum('loss') }} / sum(impressions), 9) as log_loss,
    cast(sum(impressions) as bigint) as impressions,
    cast(sum(clicks) as bigint) as clicks,
    {{ is_simulated('click') }} as simulated
from counts
group by role, method
