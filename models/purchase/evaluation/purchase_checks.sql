-- One row per finding about the data.
with calendar as (select * from {{ ref('stg_log__calendar') }}),

days as (select * from {{ ref('purchase_days') }}),

usable as (select user_key, item_key, day, buys as purchases from {{ ref('int_log__pair_days') }}),

left_out as (
    select
        hours.events,
        coalesce(
            hours.set_aside,
            {{ outside_the_log('purchase', 'hours.day') }},
            case when hours.day >= span.cutoff_day then 'incomplete last day' end
        ) as reason
    from {{ ref('stg_log__hours') }} as hours
    cross join calendar as span
)

{{ reading_checks('purchase', 'left_out') }}

union all

{{ size_check('usable', 'purchases') }}

union all

{{ day_gap_check('days') }}

union all

select
    'promotion days' as check_name,
    'warning' as level,
    count(*) as amount,
    concat(
        'Promotion days, and periods that hold one, are not used as labels: ',
        {{ join_text('cast(date as string)', 'cast(date as string)', ', ') }}, '.'
    ) as message
from days
where is_promotion
having count(*) > 0

union all

select
    'no purchases' as check_name,
    'warning' as level,
    0 as amount,
    'The log has no purchases. If it should, map them with --behavior buy=VALUE.' as message
from days
having sum(buys) = 0

union all

select
    'days before the cutoff' as check_name,
    'warning' as level,
    cutoff_day - last_day - 1 as amount,
    concat(
        'The log ends ', cast(cutoff_day - last_day - 1 as string),
        ' day(s) before the cutoff, so the latest behaviour, which matters most, is missing.'
    ) as message
from calendar
where cutoff_day > last_day + 1

union all

select
    'days already learned' as check_name,
    'warning' as level,
    fitted.last_day - calendar.cutoff_day + 1 as amount,
    'The saved model has seen the purchases that it is asked to predict. This is not kept as a prediction.' as message
from calendar
inner join {{ ref('int_purchase__fitted') }} as fitted on calendar.cutoff_day <= fitted.last_day

union all

select
    'period' as check_name,
    'headline' as level,
    cast(last_day - cutoff_day + 1 as bigint) as amount,
    concat(
        'Predicting ', cast(first_date as string),
        case when last_date > first_date then concat(' to ', cast(last_date as string)) else '' end,
        ' from the events of ', (select cast(min(days.date) as string) from days),
        ' to ', (select cast(max(days.date) as string) from days), '.'
    ) as message
from {{ ref('purchase_folds') }}
where role = 'predict'
