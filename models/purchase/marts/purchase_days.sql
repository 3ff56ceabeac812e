-- One row per day that is used: its events by behaviour, and whether it was a promotion.
with hours as (select * from {{ ref('stg_purchase__hours') }}),

calendar as (select * from {{ ref('stg_purchase__calendar') }}),

days as (
    select
        hours.day,
        {% for kind, count in purchase_kinds().items() %}
            cast(sum(case when hours.kind = '{{ kind }}' then hours.events else 0 end) as bigint) as {{ count }},
        {% endfor %}
        cast(sum(hours.events) as bigint) as events
    from hours
    inner join calendar on hours.day between calendar.first_day and least(calendar.last_day, calendar.cutoff_day - 1)
    where hours.set_aside is null
    group by hours.day
),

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
    {{ date_of_day('days.day') }} as date,
    days.events,
    days.views,
    days.favorites,
    days.carts,
    days.buys,
    {% for promotion in setting('purchase_promotion_days') %}
        days.day = {{ day_literal(promotion, 'Each of purchase_promotion_days') }} or
    {% endfor %}
    coalesce(days.buys > 2.5 * neighbours.usual_buys + 30, false) as is_promotion
from days
left join neighbours on days.day = neighbours.day
