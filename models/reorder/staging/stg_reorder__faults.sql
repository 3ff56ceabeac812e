-- One row per way in which the order files are broken. Any row stops the build.
{{ config(post_hook='{{ nextbuy.reorder_refuse_broken(this) }}') }}

with orders as (select * from {{ raw_input('reorder', 'orders') }}),

lines as (select * from {{ raw_input('reorder', 'lines') }}),

users as (
    select
        user_key,
        count(*) as orders,
        count(distinct order_number) as numbers,
        min(order_number) as first_number,
        max(order_number) as last_number,
        min(case when eval_set <> 'prior' then order_number end) as target_number
    from orders
    where user_key is not null
    group by user_key
),

listed as (
    select order_key, count(*) as copies, max(eval_set) as eval_set, count(user_key) as users
    from orders
    group by order_key
),

filled as (
    select order_key, count(*) - count(item_key) as blanks
    from lines
    group by order_key
),

matched as (
    select listed.order_key, listed.copies, listed.eval_set, listed.users, filled.blanks
    from listed
    full join filled on listed.order_key = filled.order_key
),

faults as (
    select
        case
            when numbers <> orders or first_number <> 1 or last_number <> orders
                then 'user(s) have missing or repeated order numbers'
            when target_number < last_number then 'user(s) have orders after their train or test order'
        end as fault
    from users
    union all
    select
        case
            when copies is null then 'order(s) have products but are not in the orders file'
            when order_key is null or users < copies or blanks > 0 then 'order(s) lack an order, user or product id'
            when copies > 1 then 'order id(s) are used more than once'
            when blanks is null and eval_set <> 'test' then 'prior or train order(s) have no products'
        end as fault
    from matched
)

select
    fault,
    concat(count(*), ' ', fault) as refusal
from faults
where fault is not null
group by fault
