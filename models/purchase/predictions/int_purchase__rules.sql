-- One row per rule, fold, user and item that the rule submits. To add a rule, add a branch to `rules`.
with features as (select * from {{ ref('purchase_features') }} where role != 'train'),

cart_rules as (select * from {{ ref('purchase_cart_rules') }}),

folds as (select * from {{ ref('purchase_folds') }}),

-- A rule that only ranks pairs submits as many as were bought in the period before the cutoff.
last_period as (
    select
        folds.fold_id,
        daily.user_key,
        daily.item_key
    from {{ ref('int_purchase__pair_days') }} as daily
    inner join folds on daily.day between 2 * folds.cutoff_day - folds.last_day - 1 and folds.cutoff_day - 1
    where daily.buys > 0 and daily.in_subset and folds.role != 'train'
    group by folds.fold_id, daily.user_key, daily.item_key
),

sizes as (
    select
        fold_id,
        count(*) as pairs
    from last_period
    group by fold_id
),

rankings as (
    select 'decayed_frequency' as method, fold_id, user_key, item_key, pair_decayed_buys as strength
    from features
    where pair_decayed_buys > 0

    union all

    select 'due_by_cycle', fold_id, user_key, item_key, pair_buy_days
    from features
    where
        pair_buy_days > 1
        and pair_cycles_since_buy + {{ whole_setting('purchase_horizon') }} / pair_cycle_days between 1 and 3

    union all

    select 'popularity', fold_id, user_key, item_key, cast(item_buys_28d as double) * user_buys_28d
    from features
    where item_buys_28d > 0 and user_buys_28d > 0
),

rules as (
    select method, fold_id, user_key, item_key
    from cart_rules

    union all

    select 'carted_late_no_rival', fold_id, user_key, item_key
    from cart_rules
    inner join features using (fold_id, user_key, item_key)
    where method = 'carted_late' and not pair_rival_bought_since

    union all

    select 'bought_last_period', fold_id, user_key, item_key
    from last_period

    union all

    select rankings.method, rankings.fold_id, rankings.user_key, rankings.item_key
    from rankings
    inner join sizes on rankings.fold_id = sizes.fold_id
    qualify row_number() over (
        partition by rankings.method, rankings.fold_id
        order by rankings.strength desc, rankings.user_key asc, rankings.item_key asc
    ) <= sizes.pairs
)

select * from rules
