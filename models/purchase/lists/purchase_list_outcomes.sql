-- One row per predicted period whose days have since arrived, and method: how the lists really did.
-- Late rows can change an outcome for four weeks. After that it stands, so that a run's work does not grow.
with settled as (
    {% if has_history() %}
        select distinct first_date, last_date from {{ this }}
        where last_date < (select {{ date_of_day('max(cutoff_day) - 28') }} from {{ ref('stg_log__calendar') }})
    {% else %}
        select first_date, last_date from {{ ref('purchase_folds') }} where false
    {% endif %}
),

arrived as (
    select history.predicted_at as fold_id, history.*
    from {{ ref('purchase_list_history') }} as history
    cross join {{ ref('stg_log__calendar') }} as calendar
    anti join settled on history.first_date = settled.first_date and history.last_date = settled.last_date
    where {{ purchase_period_is_in() }}
),

periods as (select distinct fold_id, first_date, last_date, predicted_at from arrived),

bought as ({{ purchase_happened('periods') }})

select * from ({{ list_outcomes(
    'purchase', 'arrived', 'bought', key=['first_date', 'last_date'], standing=purchase_outcomes_in_doubt()
) }}) as judged
