-- One row per finding about the data.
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
        concat(', from the orders of ', {{ date_of_day('min(day)') }}, ' to ', {{ date_of_day('max(day)') }}) as words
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
    'orders to predict', 'headline', orders,
    case
        when knows_time then concat('Predicting ', orders, ' test orders.')
        else concat(
            'Predicting the next order of ', orders, ' users',
            coalesce((select period.words from period), ''),
            '. Its time is unknown, so the backtests do not know the time of theirs.'
        )
    end
from folds
where role = 'predict'

union all

select
    'timing', 'refusal', folds.orders,
    concat(
        'The saved model was fitted on data ',
        case when learned.knows_time then 'with test orders, and this has none' else 'without test orders' end,
        '. Fit it again with `nextbuy run`.'
    )
from folds
inner join learned on folds.knows_time <> learned.knows_time
where folds.role = 'predict'

union all

select
    'single orders', 'info', count(*),
    concat(count(*), ' users have one order only, which gives nothing to learn from.')
from baskets
where order_number = 1 and orders_back = 0
having count(*) > 0

union all

select
    'first purchases', 'info', cast(sum(basket_size - reorders) as bigint),
    concat(
        cast(round(100 * sum(basket_size - reorders) / sum(basket_size)) as int),
        '% of the products in last orders were new to their user. Only the lists offer such products.'
    )
from baskets
where orders_back = 0 and order_number > 1
having sum(basket_size) > 0
