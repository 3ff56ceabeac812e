-- One row per named category, value and day on which that has a past: its click rate over all earlier days.
with past as ({{ click_earlier_counts(ref('int_click__categories'), 'feature, category') }})

select
    feature,
    category,
    day_key,
    cast(past.impressions as int) as impressions,
    cast({{ smoothed_rate('past.clicks', 'past.impressions', 'usual.click_rate', 20) }} as float) as click_rate
from past
inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
where past.impressions > 0
