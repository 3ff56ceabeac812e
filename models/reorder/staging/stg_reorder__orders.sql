-- One row per user and order, from either layout.
-- depends_on: {{ ref('stg_reorder__faults') }}, {{ ref('stg_reorder__row_counts') }}
with listed as (select * from {{ raw_input('reorder', 'orders') }}),

excluded_users as (select * from {{ raw_input('reorder', 'excluded_users') }}),

logged_lines as (select * from {{ ref('stg_reorder__logged_lines') }}),

kept as (
    select listed.*
    from listed
    anti join excluded_users on listed.user_key = excluded_users.user_key
),

logged as (
    select
        user_key,
        order_number,
        order_key,
        ordered_ms,
        {{ quotient('min(local_ms)', 86400000) }} as local_day,
        max(day) as last_day,
        {{ quotient('min(local_ms)', 3600000) }} % 24 as order_hour
    from logged_lines
    group by user_key, order_number, order_key, ordered_ms
),

orders as (
    select
        user_key,
        order_number,
        order_key,
        cast(order_number as string) as order_mark,
        eval_set = 'test' as is_to_predict,
        order_dow as order_weekday,
        order_hour,
        case when order_number > 1 then gap_days end as gap_days,
        null as known_day
    from kept
    union all
    select
        user_key,
        order_number,
        order_key,
        -- Unlike the order's number, its time stays the same when old days are dropped from the log.
        concat(
            cast(ordered_ms as string), '/',
            cast(row_number() over (partition by user_key, ordered_ms order by order_number) as string)
        ) as order_mark,
        false as is_to_predict,
        -- 0 is Sunday; 1 January 1970 was a Thursday.
        (local_day + 4) % 7 as order_weekday,
        order_hour,
        local_day - lag(local_day) over (partition by user_key order by order_number) as gap_days,
        -- An order that runs past midnight is not whole before the next day.
        max(last_day) over (partition by user_key order by order_number) as known_day
    from logged
)

select
    user_key,
    cast(order_number as int) as order_number,
    order_key,
    order_mark,
    is_to_predict,
    cast(order_weekday as int) as order_weekday,
    cast(order_hour as int) as order_hour,
    cast(gap_days as int) as gap_days,
    cast(known_day as int) as known_day,
    cast(coalesce(sum(gap_days) over (partition by user_key order by order_number), 0) as int) as user_day,
    cast(max(order_number) over (partition by user_key) - order_number as int) as orders_back
from orders
