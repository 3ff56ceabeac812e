-- One row per fold and user: the target order's header, and the user's habits before it.
with targets as (select * from {{ ref('int_reorder__targets') }}),

history as (select * from {{ ref('int_reorder__history') }}),

folds as (select * from {{ ref('reorder_folds') }}),

orders as (select * from {{ ref('stg_reorder__orders') }}),

habits as (
    select
        fold_id,
        user_key,
        count(*) as user_orders,
        max(days_ago) as user_days_since_first,
        min(days_ago) as user_days_since_last,
        avg(gap_days) as user_gap_mean,
        max(gap_days) as user_gap_max,
        {{ reorder_sd('gap_days') }} as user_gap_sd,
        max(gap_days) filter (where orders_ago = 1) as user_last_gap,
        cast(sum(basket_size - reorders) as int) as user_products,
        cast(sum(basket_size) as int) as user_lines,
        -- Also the lines per order, since an order lists a product once.
        avg(basket_size) as user_basket_mean,
        max(basket_size) as user_basket_max,
        percentile_cont(0.25) within group (order by basket_size) as user_basket_q1,
        percentile_cont(0.75) within group (order by basket_size) as user_basket_q3,
        max(basket_size) filter (where orders_ago = 1) as user_last_basket,
        cast(sum(reorders) as int) as user_reorders,
        {{ ratio('sum(reorders)', 'sum(basket_size)') }} as user_reorder_rate,
        {{ ratio('sum(reorders)', 'sum(known_products)') }} as user_reorder_chance,
        avg(reorders) filter (where order_number > 1) as user_reorders_per_order,
        max(reorders) filter (where orders_ago = 1 and order_number > 1) as user_last_reorders,
        {{ reorder_recent_mean('reorders') }} as user_recent_reorders,
        {{ reorder_recent_mean('basket_size - reorders') }} as user_recent_new_products,
        {{ reorder_recent_mean('case when reorders = 0 then 1 else 0 end') }} as user_recent_none_share,
        avg(case when reorders = 0 then 1 else 0 end) filter (where order_number > 1) as user_none_share,
        avg(cast(is_same_weekday as int)) as user_same_weekday_share,
        avg(cast(is_same_time_of_day as int)) as user_same_time_share
    from history
    group by fold_id, user_key
),

times as (
    {{ reorder_commonest_times('history', ['fold_id', 'user_key'], 'user', ['top']) }}
)

select
    habits.*,
    targets.order_number,
    targets.order_weekday,
    targets.order_hour,
    targets.gap_days as order_gap,
    {{ ratio('targets.gap_days', 'habits.user_gap_mean') }} as order_gap_to_usual,
    folds.cutoff_day - previous.known_day as user_days_away,
    times.user_top_weekday,
    times.user_top_hour,
    times.user_top_slot,
    times.user_top_gap
from habits
inner join targets on habits.fold_id = targets.fold_id and habits.user_key = targets.user_key
inner join folds on habits.fold_id = folds.fold_id
inner join orders as previous on habits.user_key = previous.user_key and habits.user_orders = previous.order_number
left join times on habits.fold_id = times.fold_id and habits.user_key = times.user_key
