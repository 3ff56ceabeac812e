-- One row per finding about the data.
with calendar as (select * from {{ ref('stg_log__calendar') }}),

days as (select *, {{ date_of_day('day') }} as date from {{ ref('int_log__days') }}),

usable as (select user_key, item_key, day, buys as purchases from {{ ref('int_log__pair_days') }}),

left_out as ({{ log_left_out() }})

{{ reading_checks('purchase', 'left_out') }}

union all

{{ size_check('usable', 'purchases') }}

union all

{{ day_gap_check('days') }}

union all

select
    'promotion days', 'warning', count(*),
    concat(
        'Promotion days, and periods that hold one, are not used as labels: ',
        {{ join_text('cast(date as string)', 'cast(date as string)', ', ') }}, '.'
    )
from days
inner join {{ ref('int_purchase__promotions') }} using (day)
where is_promotion
having count(*) > 0

union all

select
    'no purchases', 'warning', 0,
    'The log has no purchases. If it should, map them with --behavior buy=VALUE.'
from days
having sum(buys) = 0

union all

select
    'days before the cutoff', 'warning', cutoff_day - last_day - 1,
    concat(
        'The log ends ', cutoff_day - last_day - 1,
        ' day(s) before the cutoff, so the latest behaviour, which matters most, is missing.'
    )
from calendar
where cutoff_day > last_day + 1

union all

select
    'days already learned', 'warning', fitted.last_day - calendar.cutoff_day + 1,
    'The saved model has seen the purchases that it is asked to predict. This is not kept as a prediction.'
from calendar
inner join {{ ref('int_purchase__fitted') }} as fitted on calendar.cutoff_day <= fitted.last_day

union all

select
    'period', 'headline', cast(last_day - cutoff_day + 1 as bigint),
    concat(
        'Predicting ', first_date,
        case when last_date > first_date then concat(' to ', last_date) else '' end,
        ' from the events of ', (select min(days.date) from days),
        ' to ', (select max(days.date) from days), '.'
    )
from {{ ref('purchase_folds') }}
where role = 'predict'
