-- One row per validate, test or predict fold, user and item that a list may hold, with the strength that orders it:
-- the model's score, or the prior where there is no model. The pairs that were pruned come last.
{{ config(materialized='view') }}

with folds as (select * from {{ ref('int_purchase__fold_sizes') }} where role != 'train'),

-- The order is that of the chances if the user buys at all. Their level is that of the plain chances.
scores as (
    select
        fold_id,
        user_key,
        item_key,
        cast(coalesce(
            score_if_buying * least(1, {{ ratio(
                exact_sum('score', 'over by_user'), exact_sum('score_if_buying', 'over by_user')
            ) }}),
            score
        ) as float) as score
    from {{ ref('purchase_scores') }}
    window by_user as (partition by fold_id, user_key)
)

select
    fold_id,
    user_key,
    item_key,
    scores.score,
    coalesce(scores.score, exp(features.prior_interest + features.prior_affinity)) as strength,
    features.pair_active_days is not null or not coalesce(sellers.is_best_seller, false) as is_personal
from {{ ref('purchase_features') }} as features
left join scores using (fold_id, user_key, item_key)
left join {{ ref('int_purchase__sellers') }} as sellers using (fold_id, item_key)
where features.role != 'train'

union all

select
    folds.fold_id,
    daily.user_key,
    daily.item_key,
    null as score,
    1e-15 * sum({{ browsing_interest('folds.cutoff_day - daily.day') }}) as strength,
    true as is_personal
from {{ ref('int_purchase__pair_days') }} as daily
inner join folds on daily.day between folds.cutoff_day - {{ purchase_recent_days() }} and folds.cutoff_day - 1
where daily.in_subset and folds.is_pruned
group by folds.fold_id, daily.user_key, daily.item_key
