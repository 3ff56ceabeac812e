-- One row per fold and user with any event before the cutoff.
{{ partition_by('user_key', of='int_log__user_days', fan_out=15) }}

with folds as (select * from {{ ref('purchase_folds') }}),

daily as (select * from {{ ref('int_log__user_days') }}),

first_purchases as (
    select user_key, day, count(*) as items
    from (
        select user_key, min(day) as day from {{ ref('int_log__pair_days') }} where buys > 0 group by user_key, item_key
    ) as pairs
    group by user_key, day
),

activity as (
    select
        folds.fold_id,
        daily.user_key,
        {{ activity('user', 'purchase_windows') }},
        {{ window_counts('user', ['pairs'], [1, 3], all_time=false) }},
        cast(count(case when daily.buys > 0 then 1 end) as int) as user_buy_days,
        folds.cutoff_day - min(daily.day) as user_days_known,
        cast({{ ratio('sum(first_purchases.items)', 'sum(daily.buys)') }} as float) as user_new_item_share,
        cast({{ amount_sum('daily.revenue') }} as float) as user_revenue,
        cast({{ unit_price() }} as float) as user_price,
        cast({{ units_per_buy() }} as float) as user_units_per_buy
    from daily
    left join first_purchases on daily.user_key = first_purchases.user_key and daily.day = first_purchases.day
    inner join folds on daily.day < folds.cutoff_day
    group by folds.fold_id, folds.cutoff_day, daily.user_key
)

select
    *,
    cast({{ smoothed_rate('user_buys_all', event_count('user', 'all'), 0.015, 100) }} as float) as user_buy_rate,
    cast({{ smoothed_rate('user_buys_all', 'user_carts_all', 0.35, 5) }} as float) as user_cart_to_buy_rate,
    user_views_all >= 200 and user_buys_all = 0 as user_only_browses
from activity
