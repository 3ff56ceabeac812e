-- One row per day: the click rate of all labelled impressions on earlier days.
with days as (
    select
        day_key,
        sum(clicked_by_midnight) as clicks,
        count(clicked_by_midnight) as impressions
    from {{ ref('int_click__impressions') }}
    group by day_key
)

select
    day_key,
    cast(coalesce({{ ratio('sum(clicks) over earlier', 'sum(impressions) over earlier') }}, 0) as float) as click_rate
from days
window earlier as (order by day_key rows between unbounded preceding and 1 preceding)
