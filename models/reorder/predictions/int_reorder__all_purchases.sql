-- One row per user, order and product, whatever the settings exclude today.
-- An order is placed by its `moment` (a time in unix ms, or a number) and its `place` among those of that moment.
{{ config(materialized='view') }}

with orders as (
    select
        user_key,
        order_number,
        order_key,
        known_day,
        {{ reorder_mark('order_mark') }}
    from {{ ref('stg_reorder__orders') }}
    where not is_to_predict
),

lines as (select * from {{ ref('stg_reorder__lines') }}),

excluded as (
    select * from {{ ref('stg_reorder__excluded_events') }}
    where kind = 'buy' and day <= (select span.last_day from {{ ref('stg_reorder__span') }} as span)
),

day_orders as (
    select * from orders
    where user_key in (select excluded.user_key from excluded)
    qualify row_number() over (partition by user_key, order_key, known_day order by order_number) = 1
),

-- An excluded purchase goes back into the day's order of its id, which may then start earlier, or makes its own.
restored as (
    select
        excluded.user_key,
        day_orders.order_number,
        least(
            day_orders.moment,
            min(excluded.instant_ms) over (partition by excluded.user_key, excluded.order_key, excluded.day)
        ) as moment,
        coalesce(day_orders.place, 1) as place,
        excluded.item_key,
        excluded.revenue
    from excluded
    left join day_orders
        on
            excluded.user_key = day_orders.user_key
            and excluded.day = day_orders.known_day
            and excluded.order_key is not distinct from day_orders.order_key
),

starts as (select distinct user_key, order_number, moment from restored),

purchases as (
    select
        orders.user_key,
        coalesce(starts.moment, orders.moment) as moment,
        orders.place,
        lines.item_key,
        logged.revenue
    from lines
    inner join orders on lines.user_key = orders.user_key and lines.order_number = orders.order_number
    left join {{ ref('stg_reorder__logged_lines') }} as logged
        on
            lines.user_key = logged.user_key
            and lines.order_number = logged.order_number
            and lines.item_key = logged.item_key
    left join starts on orders.user_key = starts.user_key and orders.order_number = starts.order_number

    union all

    select user_key, moment, place, item_key, {{ amount_sum('revenue') }} from restored
    group by user_key, moment, place, item_key
)

select
    {{ id_of('purchases.user_key') }} as user_id,
    purchases.moment,
    purchases.place,
    {{ id_of('purchases.item_key') }} as item_id,
    purchases.revenue
from purchases
{{ join_ids('reorder', 'purchases.user_key') }}
{{ join_ids('reorder', 'purchases.item_key') }}
