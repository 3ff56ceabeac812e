-- One row per predicted period whose days have since arrived: how the submission really did.
{{ keep_history(key=['first_date', 'last_date']) }}

with history as (select * from {{ ref('purchase_history') }}),

calendar as (select * from {{ ref('stg_purchase__calendar') }}),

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

-- The history holds the user's ids, so here they stand in for the keys.
predicted as (
    select
        periods.fold_id,
        'submitted' as method,
        history.user_id as user_key,
        history.item_id as item_key
    from history
    inner join periods on history.first_date = periods.first_date and history.last_date = periods.last_date
),

actual as (
    select distinct
        periods.fold_id,
        {{ id_of('daily.user_key') }} as user_key,
        {{ id_of('daily.item_key') }} as item_key
    from {{ ref('int_purchase__pair_days') }} as daily
    inner join periods on {{ date_of_day('daily.day') }} between periods.first_date and periods.last_date
    {{ join_ids('purchase', 'daily.user_key') }}
    {{ join_ids('purchase', 'daily.item_key') }}
    where daily.buys > 0 and daily.in_subset
),

methods as (select 'submitted' as method),

tallies as ({{ purchase_tally('predicted', 'actual', 'methods') }}),

scores as ({{ summarise('tallies', ['fold_id']) }})

select
    periods.first_date,
    periods.last_date,
    periods.method,
    scores.score,
    scores.precision,
    scores.recall,
    scores.hits,
    scores.predicted,
    scores.actual,
    {{ is_simulated('purchase') }} as simulated
from periods
inner join scores on periods.fold_id = scores.fold_id
