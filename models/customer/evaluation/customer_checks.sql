-- One row per finding about the data.
{% set horizon = whole_setting('customer_horizon') %}

with calendar as (select * from {{ ref('stg_log__calendar') }}),

folds as (select * from {{ ref('customer_folds') }}),

days as (select * from {{ ref('int_log__days') }}),

orders as (select * from {{ ref('int_log__user_days') }} where buys > 0),

left_out as ({{ log_left_out() }}),

reading as ({{ reading_checks('customer', 'left_out') }})

-- This task has no table of its own for the unreadable rows.
select
    check_name,
    level,
    amount,
    replace(message, 'table customer_set_aside', 'view {{ target.schema }}_raw.log_set_aside') as message
from reading

union all

{{ day_gap_check('days') }}

union all

select
    'data used', 'headline', cast(sum(buys) as bigint),
    concat(
        'Using ', count(distinct user_key), ' customers and ', sum(buys), ' purchases, which make ', count(*),
        ' orders of one customer and day, from ',
        {{ date_of_day('min(day)') }}, ' to ', {{ date_of_day('max(day)') }}, '.'
    )
from orders

union all

select
    'no prices', 'warning', count(*),
    concat(
        'The log has no prices, so there is no expected spend. If it has, name the column with ',
        '--column price=NAME or --column revenue=NAME.'
    )
from orders
having coalesce(max(revenue), 0) = 0

union all

select
    'orders without a price', 'warning', count(*) - count(revenue),
    concat(count(*) - count(revenue), ' orders have no price, so spend is understated.')
from orders
having max(revenue) > 0 and count(revenue) < count(*)

union all

select
    'days before the cutoff', 'warning', cutoff_day - last_day - 1,
    concat(
        'The log ends ', cutoff_day - last_day - 1, ' day(s) before the cutoff, ',
        'so every customer seems to have stayed away for that long.'
    )
from calendar
where cutoff_day > last_day + 1

union all

{% if setting('nextbuy_predict_only') %}
    select
        'days already learned', 'warning', fitted.last_day - calendar.cutoff_day + 1,
        'The saved model has seen the purchases that it is asked to predict. This is not kept as a prediction.'
    from calendar
    inner join {{ ref('int_customer__choice') }} as fitted on calendar.cutoff_day <= fitted.last_day
{% else %}
    select
        'log too short', 'warning', max(day) - min(day) + 1,
        concat(
            'The purchases span ', max(day) - min(day) + 1, ' day(s). To learn and judge a horizon of {{ horizon }} ',
            'takes {{ (3 * horizon + 1) // 2 }}, so the answer is untested. Give a longer log or a shorter --horizon.'
        )
    from orders
    having (select count(*) from folds) = 1

    union all

    select
        'one period', 'headline', count(*),
        concat(
            'The log is shorter than four horizons, so its last period is split by customer to train, validate and ',
            'test. The scores cannot show how the model carries over to another season.'
        )
    from folds
    where role in ('test', 'validate')
    having count(*) > count(distinct cutoff_day)
{% endif %}

union all

select
    'period', 'headline', cast(last_day - cutoff_day + 1 as bigint),
    concat('Predicting ', first_date, ' to ', last_date, ' for ', customers, ' customers.')
from folds
where role = 'predict'
