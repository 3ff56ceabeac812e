-- One row per fold and user with any event before the cutoff.
{{ partition_by('user_key', of='int_log__user_days', fan_out=15) }}

with folds as (select * from {{ ref('purchase_folds') }}),

daily as (select * from {{ ref('int_log__user_days') }}),

activity as (
    select
        folds.fold_id,
        daily.user_key,
        {{ activity('user', 'purchase_windows') }},
        {{ window_counts('user', ['pairs'], [1, 3], all_time=false) }},
        cast(count(case when daily.buys > 0 then 1 end) as int) as user_buy_days,
        folds.cutoff_day - min(daily.day) as user_days_known
    from daily
    inner join folds on daily.day < folds.cutoff_day
    group by folds.fold_id, folds.cutoff_day, daily.user_key
)

select
    *,
    cast({{ smoothed_rate('user_buys_all', event_count('user', 'all'), 0.015, 100) }} as float) as user_buy_rate,
    cast({{ smoothed_rate('user_buys_all', 'user_carts_all', 0.35, 5) }} as float) as user_cart_to_buy_rate,
    user_views_all >= 200 and user_buys_all = 0 as user_only_browses
from activity
