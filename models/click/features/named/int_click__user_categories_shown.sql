-- One row per named category, user and day: how much more clicked than usual its values were that the user saw on
-- earlier days.
with shown as (
    select
        feature,
        user_key,
        day_key,
        clicked_by_midnight,
        {{ click_lift('alone.click_rate', 'usual.click_rate') }} as lift
    from {{ ref('int_click__categories') }}
    inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
    left join {{ ref('int_click__category_rates') }} as alone using (feature, category, day_key)
),

days as (
    select
        feature,
        user_key,
        day_key,
        count(clicked_by_midnight) as labelled,
        {{ exact_sum('case when clicked_by_midnight is not null then lift end') }} as lifts
    from shown
    group by feature, user_key, day_key
)

select
    feature,
    user_key,
    day_key,
    sum(labelled) over earlier as impressions,
    cast({{ exact_sum('lifts', 'over earlier') }} / (2 + (sum(labelled) over earlier)) as float) as lift
from days
window earlier as (partition by feature, user_key order by day_key rows between unbounded preceding and 1 preceding)
