-- One row per fold, user and earlier order. User and pair features see the past through this table alone.
with targets as (select * from {{ ref('int_reorder__targets') }}),

visible as (select * from {{ ref('int_reorder__visible') }}),

baskets as (select * from {{ ref('int_reorder__baskets') }}),

earlier as (
    select
        targets.fold_id,
        baskets.user_key,
        baskets.order_number,
        baskets.order_weekday,
        baskets.order_hour,
        baskets.gap_days,
        baskets.basket_size,
        baskets.reorders,
        baskets.known_products,
        targets.order_number - baskets.order_number as orders_ago,
        -- An order of unknown time is expected after the user's mean gap.
        cast(
            (max(baskets.user_day) over target) - baskets.user_day
            + coalesce(targets.gap_days, floor(avg(baskets.gap_days) over target), 0) as int
        ) as days_ago,
        baskets.order_weekday = targets.order_weekday as is_same_weekday,
        abs(baskets.order_hour - targets.order_hour) <= 2 as is_same_time_of_day
    from targets
    inner join visible on targets.fold_id = visible.fold_id and targets.user_key = visible.user_key
    inner join baskets on visible.user_key = baskets.user_key and baskets.order_number <= visible.last_order
    window target as (partition by targets.fold_id, targets.user_key)
),

-- Whole numbers, so that their sums do not depend on the order of the rows.
weighted as (
    select
        *,
        cast(floor(1e6 * power(0.5, orders_ago - 1)) as int) as fast_weight,
        cast(floor(1e6 * power(0.85, orders_ago - 1)) as int) as slow_weight,
        cast(floor(1e6 * power(0.5, days_ago / 30)) as int) as day_weight
    from earlier
)

select
    *,
    -- The extra weight is an order without the product, so that one purchase in one order is no certainty.
    cast(sum(slow_weight) over target + 1000000 as bigint) as slow_total,
    cast(sum(day_weight) over target + 500000 as bigint) as day_total
from weighted
window target as (partition by fold_id, user_key)
