-- One row per user, order and product in a shop's own log. Empty for files in the Instacart layout.
{% set longest_pause_ms = whole_setting('reorder_order_gap_minutes', 0) * 60000 %}

with events as ({{ reorder_events() }}),

purchases as (
    select
        *,
        instant_ms - lag(instant_ms) over same_id as pause_ms,
        day > lag(day) over same_id as is_new_day
    from events
    where kind = 'buy' and set_aside is null
    window same_id as (partition by user_key, order_key order by instant_ms)
),

-- Purchases without an order id make one order until the user pauses for longer than reorder_order_gap_minutes.
-- An id that comes again on another day is another order, unless its rows only run past midnight.
started as (
    select
        *,
        max(
            case
                when pause_ms is null then instant_ms
                when order_key is null and pause_ms > {{ longest_pause_ms }} then instant_ms
                when order_key is not null and is_new_day and pause_ms > 3600000 then instant_ms
            end
        ) over (partition by user_key, order_key order by instant_ms) as ordered_ms
    from purchases
),

lines as (
    select
        user_key,
        order_key,
        ordered_ms,
        item_key,
        min(category_key) as category_key,
        min(instant_ms) as instant_ms,
        min(local_ms) as local_ms,
        max(day) as day,
        min(sequence) as sequence,
        -- A gift says nothing of what the product costs.
        {{ reorder_mean_price('case when price > 0 then price end') }} as price,
        {{ amount_sum('revenue') }} as revenue,
        count(*) as events
    from started
    group by user_key, order_key, ordered_ms, item_key
)

select
    user_key,
    dense_rank() over (partition by user_key order by ordered_ms, order_key nulls first) as order_number,
    item_key,
    order_key,
    ordered_ms,
    local_ms,
    day,
    category_key,
    price,
    revenue,
    events,
    -- Products that the log does not put in sequence share a place.
    rank() over (
        partition by user_key, order_key, ordered_ms order by instant_ms, sequence nulls last
    ) as cart_position
from lines
