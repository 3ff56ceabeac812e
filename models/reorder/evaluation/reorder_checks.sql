-- One row per finding about the data.
{{ config(post_hook='{{ nextbuy.reorder_refuse_checks(this) }}') }}

with folds as (select * from {{ ref('reorder_folds') }}),

learned as (select * from {{ ref('int_reorder__learned_timing') }}),

baskets as (select * from {{ ref('int_reorder__baskets') }}),

logged_lines as (select * from {{ ref('stg_reorder__logged_lines') }}),

-- The orders' times, where they have any, are in the finding on what is predicted.
usable as (
    select user_key, item_key, cast(null as int) as day, 1 as purchases
    from {{ ref('stg_reorder__lines') }}
),

days as (select distinct {{ quotient('local_ms', 86400000) }} as day from logged_lines),

period as (
    select
        concat(
            ', from the orders of ', cast({{ date_of_day('min(day)') }} as string),
            ' to ', cast({{ date_of_day('max(day)') }} as string)
        ) as words
    from days
    having count(*) > 0
)

{{ reading_checks('reorder', ref('stg_reorder__row_counts')) }}

union all

{{ size_check('usable', 'purchases') }}

union all

{{ day_gap_check('days') }}

union all

{{ listed_id_check('reorder', ref('stg_reorder__products'), reserved='None') }}

union all

select
    'orders to predict' as check_name,
    'headline' as level,
    orders as amount,
    case
        when knows_time then concat('Predicting ', cast(orders as string), ' test orders.')
        else concat(
            'Predicting the next order of ', cast(orders as string), ' users',
            coalesce((select period.words from period), ''),
            '. Its time is unknown, so the backtests do not know the time of theirs.'
        )
    end as message
from folds
where role = 'predict'

union all

select
    'timing' as check_name,
    'refusal' as level,
    folds.orders as amount,
    concat(
        'The saved model was fitted on data ',
        case when learned.knows_time then 'with test orders, and this has none' else 'without test orders' end,
        '. Fit it again with `nextbuy run`.'
    ) as message
from folds
inner join learned on folds.knows_time <> learned.knows_time
where folds.role = 'predict'

union all

select
    'single orders' as check_name,
    'info' as level,
    count(*) as amount,
    concat(cast(count(*) as string), ' users have one order only, which gives nothing to learn from.') as message
from baskets
where order_number = 1 and orders_back = 0
having count(*) > 0

union all

select
    'first purchases' as check_name,
    'info' as level,
    cast(sum(basket_size - reorders) as bigint) as amount,
    concat(
        cast(cast(round(100 * sum(basket_size - reorders) / sum(basket_size)) as int) as string),
        '% of the products in last orders were new to their user. They are neither predicted nor scored.'
    ) as message
from baskets
where orders_back = 0 and order_number > 1
having sum(basket_size) > 0
