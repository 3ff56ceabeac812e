-- One row per predicted period whose days have since arrived: how the submission really did.
with history as (select * from {{ ref('purchase_history') }}),

calendar as (select * from {{ ref('stg_log__calendar') }}),

subset as (select * from {{ ref('stg_purchase__subset') }}),

periods as (
    select
        history.first_date,
        history.last_date,
        max(history.method) as method,
        max(history.predicted_at) as predicted_at,
        cast(row_number() over (order by history.first_date, history.last_date) as int) as fold_id
    from history
    cross join calendar
    where
        history.first_date >= {{ date_of_day('calendar.first_day') }}
        and history.last_date < {{ date_of_day('least(calendar.cutoff_day, calendar.last_day + 1)') }}
        {% if has_history() %}
            -- What a prediction without a time had excluded is unknown, so it is judged once.
            and (
                history.predicted_at is not null
                or history.first_date not in (select kept.first_date from {{ this }} as kept)
            )
        {% endif %}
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
    where history.user_id is not null
),

purchases as (
    select user_key, item_key, day
    from {{ ref('int_purchase__pair_days') }}
    where buys > 0 and in_subset

    union all

    select user_key, item_key, day
    from {{ ref('stg_log__excluded_events') }}
    where
        kind = 'buy'
        and (item_key in (select subset.item_key from subset) or (select count(*) = 0 from subset))
),

happened as (
    select distinct
        periods.fold_id,
        {{ id_of('purchases.user_key') }} as user_id,
        {{ id_of('purchases.item_key') }} as item_id
    from purchases
    inner join periods on {{ date_of_day('purchases.day') }} between periods.first_date and periods.last_date
    {{ join_ids('purchase', 'purchases.user_key') }}
    {{ join_ids('purchase', 'purchases.item_key') }}
),

counted as ({{ not_excluded_then('purchase', 'happened', 'periods') }}),

actual as (select fold_id, user_id as user_key, item_id as item_key from counted),

methods as (select 'submitted' as method),

tallies as ({{ purchase_tally('predicted', 'actual', 'methods') }})

{{ outcomes('purchase', 'periods', 'tallies', key=['first_date', 'last_date'], about=['method']) }}
