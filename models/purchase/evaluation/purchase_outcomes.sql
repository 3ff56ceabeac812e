-- One row per predicted period whose days have since arrived: how the submission really did.
with history as (select * from {{ ref('purchase_history') }}),

calendar as (select * from {{ ref('stg_log__calendar') }}),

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
        {{ purchase_period_is_in() }}
    {% if has_history() %}
        -- What a prediction without a time had excluded is unknown, so it is judged once.
        and (
            history.predicted_at is not null
            or history.first_date not in (select kept.first_date from {{ this }} as kept)
        )
    {% endif %}
    group by history.first_date, history.last_date
),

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

actual as ({{ purchase_happened('periods') }}),

methods as (select 'submitted' as method),

tallies as ({{ purchase_tally('predicted', 'actual', 'methods') }})

{{ outcomes(
    'purchase', 'periods', 'tallies', key=['first_date', 'last_date'], about=['method'],
    evidence='actual', standing=purchase_outcomes_in_doubt()
) }}
