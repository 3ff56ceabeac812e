-- One row per fold and product: how all users bought it in the orders that the fold may see.
-- No user's target order is counted, nor any later one. Leaving out only the row's own user would not do:
-- a tree that recognises the product could read the label from what is missing from the total.
with folds as (select * from {{ ref('reorder_folds') }}),

visible as (select * from {{ ref('int_reorder__visible') }}),

orders as (select * from {{ ref('stg_reorder__orders') }}),

lines as (select * from {{ ref('stg_reorder__lines') }}),

products as (select * from {{ ref('int_reorder__visible_products') }}),

-- Folds that see the same orders are counted once.
twins as (select fold_id, min(fold_id) over (partition by orders_back, cutoff_day) as counted_as from folds),

panel as (
    select
        visible.*,
        {{ ratio(whole_setting('reorder_statistics_users'), 'count(*) over (partition by visible.fold_id)') }} as share
    from visible
    inner join twins on visible.fold_id = twins.fold_id
    where twins.fold_id = twins.counted_as
),

seen_orders as (
    select
        panel.fold_id,
        orders.user_key,
        orders.order_number,
        orders.order_weekday,
        orders.order_hour,
        orders.gap_days,
        panel.last_order - orders.order_number as later_orders
    from orders
    inner join panel on orders.user_key = panel.user_key and orders.order_number <= panel.last_order
    where {{ stable_draw('panel.user_key', salt='statistics') }} < panel.share
),

seen as (
    select
        seen_orders.*,
        lines.item_key,
        lines.cart_position,
        lines.purchase_number,
        lines.cycle_orders,
        lines.cycle_days
    from lines
    inner join seen_orders on lines.user_key = seen_orders.user_key and lines.order_number = seen_orders.order_number
),

totals as (
    select fold_id, count(*) as orders, count_if(order_number = 1) as users
    from seen_orders
    group by fold_id
),

counts as (
    select
        fold_id,
        item_key,
        count(*) as purchases,
        count(cycle_orders) as reorders,
        sum(case when purchase_number = 2 then 1 else 0 end) as repeat_buyers,
        sum(case when purchase_number = 1 then later_orders else 0 end) as chances,
        sum(case when cycle_orders = 1 then 1 else 0 end) as next_order_reorders,
        sum(case when later_orders > 0 then 1 else 0 end) as next_order_chances,
        avg(cart_position) as product_position_mean,
        {{ reorder_sd('cart_position') }} as product_position_sd,
        avg(gap_days) as product_gap_mean,
        {{ reorder_sd('gap_days') }} as product_gap_sd,
        avg(cycle_days) as product_cycle_mean,
        max(cycle_days) as product_cycle_max
    from seen
    group by fold_id, item_key
),

rates as (
    select
        counts.*,
        counts.purchases - counts.reorders as buyers,
        {{ ratio('sum(counts.repeat_buyers) over aisle', 'sum(counts.purchases - counts.reorders) over aisle') }}
            as aisle_repeat_share,
        {{ ratio('sum(counts.reorders) over aisle', 'sum(counts.chances) over aisle') }} as aisle_reorder_chance,
        {{ ratio('sum(counts.next_order_reorders) over aisle', 'sum(counts.next_order_chances) over aisle') }}
            as aisle_next_order_chance
    from counts
    inner join products on counts.fold_id = products.fold_id and counts.item_key = products.item_key
    window aisle as (partition by counts.fold_id, products.aisle_key)
),

times as (
    {{ reorder_commonest_times('seen', ['fold_id', 'item_key'], 'product', ['top', 'second']) }}
)

select
    twins.fold_id,
    rates.item_key,
    {% for time in ['weekday', 'hour', 'slot', 'gap'] %}
        times.product_top_{{ time }},
        times.product_second_{{ time }},
    {% endfor %}
    -- Counts are per 1,000 orders or users, so that a fold with a shorter past looks like the others.
    1e3 * rates.purchases / totals.orders as product_purchases_per_1k,
    1e3 * rates.reorders / totals.orders as product_reorders_per_1k,
    1e3 * rates.buyers / totals.users as product_buyers_per_1k,
    rates.product_position_mean,
    rates.product_position_sd,
    rates.product_gap_mean,
    rates.product_gap_sd,
    rates.product_cycle_mean,
    rates.product_cycle_max,
    {{ ratio('rates.reorders', 'rates.purchases') }} as product_reorder_rate,
    sqrt({{ ratio('rates.reorders * rates.buyers', 'rates.purchases * (rates.purchases - 1)') }}) as product_reorder_sd,
    -- A rarely bought product is drawn towards its aisle, as if a few typical buyers had joined its own.
    1 - {{ smoothed_rate('rates.repeat_buyers', 'rates.buyers', 'rates.aisle_repeat_share', 10) }}
        as product_one_time_share,
    {{ smoothed_rate('rates.reorders', 'rates.chances', 'rates.aisle_reorder_chance', 150) }} as product_reorder_chance,
    {{ smoothed_rate('rates.next_order_reorders', 'rates.next_order_chances', 'rates.aisle_next_order_chance', 30) }}
        as product_next_order_chance,
    rates.aisle_reorder_chance,
    rates.aisle_next_order_chance
from rates
inner join twins on rates.fold_id = twins.counted_as
inner join totals on rates.fold_id = totals.fold_id
inner join times on rates.fold_id = times.fold_id and rates.item_key = times.item_key
