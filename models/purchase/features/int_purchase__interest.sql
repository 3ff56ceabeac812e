-- One row per fold, user and item that the user may still want. Interest is a cheap score in whole numbers:
-- recent browsing fades with its age, purchases slowly.
{{ config(materialized='view') }}

with folds as (select * from {{ ref('int_purchase__fold_sizes') }}),

sellers as (select * from {{ ref('int_purchase__sellers') }}),

neighbours as (select * from {{ ref('int_purchase__neighbours') }}),

recent_days as (
    select
        folds.*,
        ages.n as age,
        folds.cutoff_day - ages.n as day
    from folds
    inner join {{ numbers(purchase_recent_days() + 5) }} as ages on ages.n > 0
),

touches as (
    select
        recent_days.fold_id,
        daily.user_key,
        daily.item_key,
        daily.category_key,
        daily.in_subset,
        daily.last_minute,
        daily.carts = 0 as is_only_looked_at,
        null as affinity_rank,
        {{ browsing_interest('recent_days.age') }} as interest
    from {{ ref('int_purchase__pair_days') }} as daily
    inner join recent_days on daily.day = recent_days.day
    where
        daily.buys = 0 and (daily.carts > 0 or recent_days.age <= {{ purchase_recent_days() }})
        and {{ in_user_share('recent_days', 'daily.user_key') }}

    union all

    select
        folds.fold_id,
        daily.user_key,
        daily.item_key,
        daily.category_key,
        daily.in_subset,
        daily.last_minute,
        false as is_only_looked_at,
        null as affinity_rank,
        {{ browsing_interest('folds.cutoff_day - daily.day') }} + {{ habit_weight('folds.cutoff_day - daily.day') }}
            as interest
    from {{ ref('int_purchase__pair_days') }} as daily
    inner join folds
        on daily.day between folds.cutoff_day - {{ whole_setting('purchase_memory_days') }} and folds.cutoff_day - 1
    where daily.buys > 0 and {{ in_user_share('folds', 'daily.user_key') }}

    union all

    -- With no browsing to go by, a best seller is always a guess at something new.
    select
        folds.fold_id,
        users.user_key,
        sellers.item_key,
        sellers.category_key,
        true as in_subset,
        null as last_minute,
        false as is_only_looked_at,
        null as affinity_rank,
        0 as interest
    from folds
    inner join {{ ref('int_purchase__user_features') }} as users on folds.fold_id = users.fold_id
    inner join sellers on folds.fold_id = sellers.fold_id
    where
        folds.only_purchases and users.user_buys_91d > 0 and sellers.is_best_seller
        and {{ in_user_share('folds', 'users.user_key') }}

    union all

    select
        neighbours.fold_id,
        neighbours.user_key,
        neighbours.item_key,
        sellers.category_key,
        true as in_subset,
        null as last_minute,
        false as is_only_looked_at,
        neighbours.affinity_rank,
        0 as interest
    from neighbours
    inner join sellers on neighbours.fold_id = sellers.fold_id and neighbours.item_key = sellers.item_key
    inner join folds on neighbours.fold_id = folds.fold_id
    where
        neighbours.affinity_rank <= ceil(folds.new_share * {{ whole_setting('nextbuy_suggestions') }})
        or sellers.is_best_seller
        and sellers.popularity_rank <= folds.new_share * {{ whole_setting('nextbuy_best_sellers') }}
)

select
    fold_id,
    user_key,
    item_key,
    max(category_key) as category_key,
    bool_or(in_subset) as in_subset,
    coalesce(max(last_minute), 0) as last_minute,
    cast(sum(interest) as int) as interest,
    min(affinity_rank) as affinity_rank,
    bool_and(is_only_looked_at) as never_carted_or_bought
from touches
group by fold_id, user_key, item_key
