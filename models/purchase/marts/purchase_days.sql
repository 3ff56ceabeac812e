-- One row per day that is used: its events by behaviour, and whether it was a promotion.
select
    days.day,
    {{ date_of_day('days.day') }} as date,
    days.events,
    days.views,
    days.favorites,
    days.carts,
    days.buys,
    promotions.is_promotion
from {{ ref('int_log__days') }} as days
inner join {{ ref('int_purchase__promotions') }} as promotions on days.day = promotions.day
