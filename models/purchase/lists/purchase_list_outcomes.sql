-- One row per predicted period whose days have since arrived, and method: how the lists really did.
with arrived as (
    select history.predicted_at as fold_id, history.*
    from {{ ref('purchase_list_history') }} as history
    cross join {{ ref('stg_log__calendar') }} as calendar
    where {{ purchase_period_is_in() }}
),

periods as (select distinct fold_id, first_date, last_date, predicted_at from arrived),

bought as ({{ purchase_happened('periods') }})

select * from ({{ list_outcomes('purchase', 'arrived', 'bought', key=['first_date', 'last_date']) }}) as outcomes
