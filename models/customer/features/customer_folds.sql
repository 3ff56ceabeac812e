-- One row per fold: a cutoff, the days after it whose purchases are the labels, and a share of the customers.
-- Fold 0 is the live prediction.
-- depends_on: {{ ref('int_log__users') }}
{% set horizon = whole_setting('customer_horizon') %}
{% set train_folds = whole_setting('customer_train_folds') %}
{{ refuse_two_cutoffs() }}

with calendar as (select * from {{ ref('stg_log__calendar') }}),

customers as (select min(day) as first_day from {{ ref('int_log__user_days') }} where buys > 0 group by user_key),

span as (
    select
        least(cutoff_day, last_day + 1) as end_day,
        least(cutoff_day, last_day + 1) - first_day as days
    from calendar
    where {{ 'false' if setting('nextbuy_predict_only') else 'true' }}
),

-- Three separate periods and a history take four horizons. With less, the roles share the last period by customer.
-- Train folds overlap one another, by half at most, where that makes room for more of them.
plan as (
    select
        end_day,
        days,
        days < {{ 4 * horizon }} as is_split,
        greatest({{ (horizon + 1) // 2 }}, least({{ horizon }}, {{ quotient('days - ' ~ 4 * horizon, train_folds) }}))
            as stride
    from span
    where 2 * days >= {{ 3 * horizon }}
),

periods as (
    select
        0 as fold_id,
        'predict' as role,
        cutoff_day,
        0 as first_quarter,
        4 as quarters
    from calendar

    union all

    select 1, 'test', end_day - {{ horizon }}, 0, case when is_split then 1 else 4 end from plan

    union all

    select 2, 'validate', end_day - {{ horizon }}, 1, 1 from plan where is_split

    union all

    select 2, 'validate', end_day - {{ 2 * horizon }}, 0, 4 from plan where not is_split

    union all

    select 3, 'train', end_day - {{ horizon }}, 2, 2 from plan where is_split

    union all

    select fold_id, 'train', end_day - days_back, 0, 4
    from (
        select
            plan.*,
            steps.n + case when plan.is_split then 4 else 3 end as fold_id,
            steps.n * plan.stride + case when plan.is_split then 2 else 3 end * {{ horizon }} as days_back
        from plan
        cross join {{ numbers(train_folds) }} as steps
    ) as earlier
    where days - days_back >= {{ horizon }} and fold_id < {{ 3 + train_folds }}
),

counted as (
    select
        periods.*,
        count(customers.first_day) as customers
    from periods
    left join customers on periods.cutoff_day > customers.first_day
    group by all
),

sampled as (
    select
        *,
        case
            when role = 'predict' then 1
            else least(1, {{ ratio(whole_setting('customer_fold_customers'), 'customers') }})
        end as share
    from counted
    where customers > 0 or role = 'predict'
)

select
    fold_id,
    role,
    {{ date_of_day('cutoff_day') }} as first_date,
    {{ date_of_day('cutoff_day') }} + {{ horizon - 1 }} as last_date,
    cutoff_day,
    cutoff_day + {{ horizon - 1 }} as last_day,
    customers,
    share * first_quarter / 4 as share_from,
    share * (first_quarter + quarters) / 4 as share_to
from sampled
