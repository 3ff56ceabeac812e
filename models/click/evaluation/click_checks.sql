-- One row per finding about the data.
with hours as (select * from {{ ref('stg_click__hours') }}),

calendar as (select * from {{ ref('stg_click__calendar') }}),

left_out as (select set_aside as reason, impressions as events from hours),

days as (
    select hours.day_key as day
    from hours
    inner join calendar on hours.day_key between calendar.first_day and calendar.last_day
),

usable as (
    select user_key, item_key, day_key as day, clicked as clicks
    from {{ ref('stg_click__impressions') }}
    where set_aside is null
),

totals as (
    select
        coalesce(sum(hours.impressions - hours.labelled), 0) as to_predict,
        min(case when hours.impressions > hours.labelled then hours.date end) as first_date,
        max(case when hours.impressions > hours.labelled then hours.date end) as last_date,
        sum(hours.labelled) filter (where hours.day_key between calendar.last_day + 1 and calendar.last_labelled_day)
            as on_incomplete_days,
        sum(case when hours.day_key > calendar.last_labelled_day then hours.labelled end) as on_stray_days,
        sum(hours.early_clicks) as early_clicks
    from hours
    cross join calendar
)

{{ reading_checks('click', 'left_out') }}

union all

{{ size_check('usable', 'clicks') }}

union all

{{ day_gap_check('days') }}

union all

select
    'period', 'headline', cast(to_predict as bigint),
    case
        when to_predict = 0 then 'Nothing to predict: every impression has a label. Add rows with clicked left empty.'
        else concat(
            'Predicting ', to_predict, ' impressions of ', first_date,
            case when last_date > first_date then concat(' to ', last_date) else '' end, '.'
        )
    end
from totals

union all

select
    'mode', 'headline', cast(null as bigint),
    {% if click_looks_ahead() %}
        'With look-ahead: features use later impressions, which a live system cannot.'
    {% else %}
        'No look-ahead: features use only what was known at each impression.'
    {% endif %}

union all

select
    'incomplete last day', 'warning', cast(on_incomplete_days as bigint),
    concat(on_incomplete_days, ' labelled impressions come after the last full day, and are judged together with it.')
from totals
where on_incomplete_days > 0

union all

select
    'stray times', 'warning', cast(on_stray_days as bigint),
    concat(on_stray_days, ' labelled impressions are dated after the log ends, and are in no fold.')
from totals
where on_stray_days > 0

union all

select
    'clicks before their impression', 'info', cast(early_clicks as bigint),
    concat(early_clicks, ' clicks are timed before their impression. They count as clicks.')
from totals
where early_clicks > 0

union all

select
    concat('strong ', feature), 'warning', cast(floor(100 * explained) as bigint),
    concat(
        'The feature ', feature, ' alone explains ', cast(floor(100 * explained) as bigint),
        '% of the variance of clicks. Make sure that it is known before the impression is shown.'
    )
from {{ ref('stg_click__giveaways') }}
where explained > 0.4
