-- One row per fold and category: what all users did in it before the cutoff.
with folds as (select * from {{ ref('purchase_folds') }}),

daily as (
    select
        category_key,
        day,
        {{ day_totals() }}
    from {{ ref('int_log__pair_days') }}
    where category_key is not null
    group by category_key, day
),

activity as (
    select
        folds.fold_id,
        daily.category_key,
        {{ activity('category', 'purchase_windows') }}
    from daily
    inner join folds on daily.day < folds.cutoff_day
    group by folds.fold_id, folds.cutoff_day, daily.category_key
)

select
    *,
    cast({{ smoothed_rate('category_buys_all', event_count('category', 'all'), 0.015, 200) }} as float)
        as category_buy_rate,
    cast({{ smoothed_rate('category_buys_all', 'category_carts_all', 0.35, 10) }} as float)
        as category_cart_to_buy_rate
from activity
