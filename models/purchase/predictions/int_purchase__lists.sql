-- One row per test or predict fold, user and rank: each user's best candidates, then the pairs that were pruned,
-- then best sellers to fill the list.
{% set top_n = whole_setting('nextbuy_top_n') %}

with folds as (select * from {{ ref('int_purchase__fold_sizes') }} where role in ('test', 'predict')),

-- With no model, the prior ranks.
candidates as (
    select
        features.fold_id,
        features.user_key,
        features.item_key,
        scores.score,
        coalesce(scores.score, exp(features.prior_interest)) as strength
    from {{ ref('purchase_features') }} as features
    left join {{ ref('purchase_scores') }} as scores
        on
            features.fold_id = scores.fold_id
            and features.user_key = scores.user_key
            and features.item_key = scores.item_key
    where features.role in ('test', 'predict')
),

pruned_pairs as (
    select
        folds.fold_id,
        daily.user_key,
        daily.item_key,
        cast(null as float) as score,
        1e-15 * sum({{ browsing_interest('folds.cutoff_day - daily.day') }}) as strength
    from {{ ref('int_purchase__pair_days') }} as daily
    inner join folds on daily.day between folds.cutoff_day - {{ purchase_recent_days() }} and folds.cutoff_day - 1
    where daily.in_subset and folds.is_pruned
    group by folds.fold_id, daily.user_key, daily.item_key
),

fillers as (
    select
        users.fold_id,
        users.user_key,
        popular.item_key,
        cast(null as float) as score,
        -popular.popularity_rank as strength
    from {{ ref('int_purchase__user_features') }} as users
    inner join folds on users.fold_id = folds.fold_id
    inner join {{ ref('int_purchase__popular') }} as popular on users.fold_id = popular.fold_id
    where popular.popularity_rank <= {{ top_n }}
),

offers as (
    select
        fold_id,
        user_key,
        item_key,
        max(score) as score,
        max(strength) as strength
    from (
        select * from candidates
        union all
        select * from pruned_pairs
        union all
        select * from fillers
    ) as offered
    group by fold_id, user_key, item_key
)

select
    offers.fold_id,
    folds.role,
    offers.user_key,
    offers.item_key,
    offers.score,
    offers.strength < 0 as is_filler,
    cast(row_number() over (
        partition by offers.fold_id, offers.user_key order by offers.strength desc, offers.item_key asc
    ) as int) as rank
from offers
inner join folds on offers.fold_id = folds.fold_id
qualify rank <= {{ top_n }}
