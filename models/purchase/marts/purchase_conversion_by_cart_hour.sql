-- One row per hour of the day: how often a cart that was not bought that day is bought on the next.
with daily as (select * from {{ ref('int_log__pair_days') }}),

days as (select * from {{ ref('purchase_days') }} where not is_promotion),

purchases as (select * from daily where buys > 0)

select
    {{ quotient('daily.last_cart_minute', 60) }} - daily.day * 24 as cart_hour,
    count(*) as carts,
    count(purchases.day) as bought,
    {{ ratio('count(purchases.day)', 'count(*)') }} as conversion
from daily
inner join days on daily.day + 1 = days.day
left join purchases
    on daily.user_key = purchases.user_key and daily.item_key = purchases.item_key and daily.day + 1 = purchases.day
where daily.carts > 0 and daily.buys = 0
group by all
