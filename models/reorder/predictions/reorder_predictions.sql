-- One row per fold, method, order and product that the method submits. A row without a product is None.
with targets as (
    select * from {{ ref('int_reorder__targets') }}
    where role <> 'train'
),

features as (
    select * from {{ ref('reorder_features') }}
    where role <> 'train' and not is_new
),

ranked as (select * from {{ ref('int_reorder__ranked') }}),

best as (select * from {{ ref('int_reorder__best_baskets') }}),

products as (select * from {{ ref('stg_reorder__products') }}),

-- A new rule is one more select here.
picks as (
    select 'last_order' as method, fold_id, user_key, item_key, null as score
    from features
    where pair_orders_since = 0

    union all

    select 'bought_before' as method, fold_id, user_key, item_key, null as score
    from features

    union all

    select 'most_frequent' as method, fold_id, user_key, item_key, null as score
    from features
    where pair_favourite_rank <= ceil(coalesce(user_reorders_per_order, user_basket_mean))

    union all

    select 'bought_lately' as method, fold_id, user_key, item_key, null as score
    from features
    where pair_slow_decay >= 0.25

    union all

    select 'no_reorder' as method, fold_id, user_key, null as item_key, null as score
    from targets

    union all

    select 'model_threshold' as method, fold_id, user_key, item_key, score
    from ranked
    where score >= {{ setting('reorder_threshold') | float }}

    union all

    select 'model' as method, ranked.fold_id, ranked.user_key, ranked.item_key, ranked.score
    from ranked
    inner join best on ranked.fold_id = best.fold_id and ranked.user_key = best.user_key
    where ranked.rank <= best.basket_size

    union all

    select 'model' as method, fold_id, user_key, null as item_key, none_score as score
    from best
    where with_none
),

-- Where reorders are rare no product may reach the threshold, and that method must still be scored.
methods as (
    select method from picks
    union distinct
    select 'model_threshold' as method from best
)

-- A method that picks nothing for an order submits None.
select
    targets.fold_id,
    targets.role,
    methods.method,
    targets.order_id,
    targets.user_id,
    products.product_id,
    cast(picks.score as float) as score,
    targets.user_key,
    picks.item_key
from targets
cross join methods
left join picks
    on targets.fold_id = picks.fold_id and targets.user_key = picks.user_key and methods.method = picks.method
left join products on picks.item_key = products.item_key
