-- One row per day that is used: whether it was a promotion, whose purchases say little about other days.
with days as (select * from {{ ref('int_log__days') }}),

-- The same weekday is looked at apart, so that a shop's busy Saturday is no promotion.
neighbours as (
    select
        days.day,
        greatest(
            avg(others.buys),
            coalesce(min(case when abs(others.day - days.day) = 7 then others.buys end), 0)
        ) as usual_buys
    from days
    inner join days as others on others.day between days.day - 7 and days.day + 7 and days.day != others.day
    group by days.day
)

select
    days.day,
    {% for promotion in setting('purchase_promotion_days') %}
        days.day = {{ day_literal(promotion, 'Each of purchase_promotion_days') }} or
    {% endfor %}
    coalesce(days.buys > 2.5 * neighbours.usual_buys + 30, false) as is_promotion
from days
left join neighbours on days.day = neighbours.day
