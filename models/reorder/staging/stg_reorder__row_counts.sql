-- One row per fate of the rows that were read: used, or left out for a reason.
{{ config(post_hook='{{ nextbuy.refuse_on(this) }}') }}

with events as ({{ reorder_events() }}),

orders as (select * from {{ raw_input('reorder', 'orders') }}),

lines as (select * from {{ raw_input('reorder', 'lines') }}),

excluded_users as (select distinct user_key from {{ raw_input('reorder', 'excluded_users') }}),

excluded_items as (select distinct item_key from {{ raw_input('reorder', 'excluded_items') }}),

unused_orders as (
    select orders.order_key, excluded_users.user_key is not null as is_excluded
    from orders
    left join excluded_users on orders.user_key = excluded_users.user_key
    where orders.eval_set = 'test' or excluded_users.user_key is not null
),

fates as (
    select kind, set_aside as reason from events
    union all
    select
        'buy' as kind,
        case
            when unused_orders.is_excluded then 'excluded user'
            when unused_orders.order_key is not null then 'product of a test order'
            when excluded_items.item_key is not null then 'excluded item'
        end as reason
    from lines
    left join unused_orders on lines.order_key = unused_orders.order_key
    left join excluded_items on lines.item_key = excluded_items.item_key
),

counts as (
    select kind, reason, count(*) as events from fates
    group by kind, reason
)

select
    *,
    case
        when count(case when kind = 'buy' and reason is null then 1 end) over () = 0
            then 'The data has no purchase with a user and a product, so there is nothing to reorder.'
        else {{ heavy_user_refusal('reorder', 'events') }}
    end as refusal
from counts
