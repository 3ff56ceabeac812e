-- One row per predicted period whose days have since arrived: how the submission really did.
with history as (select * from {{ ref('customer_history') }}),

calendar as (select * from {{ ref('stg_log__calendar') }}),

excluded_ids as (select * from {{ ref('stg_log__excluded_ids') }}),

periods as (
    select
        history.first_date,
        history.last_date,
        max(history.method) as method,
        cast(row_number() over (order by history.first_date, history.last_date) as int) as fold_id
    from history
    cross join calendar
    where
        history.first_date >= {{ date_of_day('calendar.first_day') }}
        and history.last_date < {{ date_of_day('least(calendar.cutoff_day, calendar.last_day + 1)') }}
    group by history.first_date, history.last_date
),

-- A customer who was excluded after the prediction still bought, although staging no longer says for how much.
orders as (
    select user_key, day, revenue, false as is_excluded
    from {{ ref('int_log__user_days') }}
    where buys > 0

    union all

    select events.user_key, events.day, null, true
    from {{ ref('stg_log__excluded_events') }} as events
    {{ join_ids('customer', 'events.user_key') }}
    inner join excluded_ids on excluded_ids.kind = 'user' and {{ id_of('events.user_key') }} = excluded_ids.id
    where events.kind = 'buy'
),

buyers as (
    select
        periods.fold_id,
        {{ id_of('orders.user_key') }} as user_id,
        {{ amount_sum('orders.revenue') }} as spend,
        bool_or(orders.is_excluded) as is_excluded
    from orders
    inner join periods on {{ date_of_day('orders.day') }} between periods.first_date and periods.last_date
    {{ join_ids('customer', 'orders.user_key') }}
    group by 1, 2
),

-- The history holds the user's ids, so here they stand in for the keys.
judged as (
    select
        periods.fold_id,
        history.method,
        history.user_id as user_key,
        history.buy_probability as score,
        history.buy_probability,
        case when buyers.is_excluded then null else history.expected_spend end as expected_spend,
        case when buyers.user_id is null then 0 else 1 end as bought,
        case when history.expected_spend is not null then coalesce(buyers.spend, 0) end as spend,
        coalesce(buyers.is_excluded, false) as is_excluded
    from history
    inner join periods on history.first_date = periods.first_date and history.last_date = periods.last_date
    left join buyers on periods.fold_id = buyers.fold_id and history.user_id = buyers.user_id
),

made as (
    select
        periods.first_date,
        periods.last_date,
        measures.*
    from ({{ customer_measures('judged', 'fold_id') }}) as measures
    inner join periods on measures.fold_id = periods.fold_id
    {% if has_history() %}
        left join {{ this }} as kept on periods.first_date = kept.first_date and periods.last_date = kept.last_date
        where kept.first_date is null or periods.fold_id not in (select judged.fold_id from judged where is_excluded)
    {% endif %}
),

tallies as ({{ customer_tally('judged') }})

{{ outcomes(
    'customer', 'made', 'tallies', key=['first_date', 'last_date'],
    about=['method', 'expected_buyers', 'brier_skill', 'spend_gini', 'expected_spend', 'actual_spend'], evidence='actual'
) }}
