-- One row per behaviour and lag: how often a pair of P with that behaviour is bought 1, 2 or 3 days later.
with daily as (select * from {{ ref('int_purchase__pair_days') }} where in_subset),

days as (select * from {{ ref('purchase_days') }} where not is_promotion),

later as (select * from daily where buys > 0),

lagged as (
    select
        daily.*,
        lags.n as lag_days,
        daily.day + lags.n as later_day
    from daily
    inner join {{ numbers(4) }} as lags on lags.n > 0
),

counted as (
    select
        {% for count in behavior_counts().values() %}
            count(case when lagged.{{ count }} > 0 then 1 end) as {{ count }},
            count(case when lagged.{{ count }} > 0 then later.day end) as {{ count }}_bought,
        {% endfor %}
        lagged.lag_days
    from lagged
    inner join days on lagged.later_day = days.day
    left join later
        on lagged.user_key = later.user_key and lagged.item_key = later.item_key and lagged.later_day = later.day
    group by lagged.lag_days
)

{% for kind, count in behavior_counts().items() %}
    select
        '{{ kind }}' as behavior,
        lag_days,
        {{ count }} as pairs,
        {{ count }}_bought as bought,
        {{ ratio(count ~ '_bought', count) }} as conversion
    from counted
    where {{ count }} > 0
    {{ 'union all' if not loop.last }}
{% endfor %}
