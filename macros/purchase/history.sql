{# For a history table of purchase: the live fold, unless it is no new prediction. Predicting a period again replaces
   its rows only while it is still to come, so that what was really sent out stays. #}
{% macro purchase_period_to_keep() %}
select period.*
from (
    select
        folds.*,
        -- With --cutoff, the log may go on to show what happened.
        {{ given_cutoff('purchase') is not none }}
        and folds.last_day <= (select max(hours.day) from {{ ref('stg_log__hours') }} as hours) as is_replayed
    from {{ ref('purchase_folds') }} as folds
    inner join {{ ref('int_purchase__fitted') }} as fitted on folds.cutoff_day > fitted.last_day
    where folds.role = 'predict'
) as period
{% if has_history() %}
left join (select distinct first_date, last_date from {{ this }}) as kept
    on period.first_date = kept.first_date and period.last_date = kept.last_date
where
    kept.first_date is null
    or not (period.is_replayed or period.first_date < (select max(later.first_date) from {{ this }} as later))
{% endif %}
{% endmacro %}


{# Whether the log holds all the days of a row of `history`, as a SQL condition that also names `calendar`. #}
{% macro purchase_period_is_in() -%}
    history.first_date >= {{ date_of_day('calendar.first_day') }}
    and history.last_date < {{ date_of_day('least(calendar.cutoff_day, calendar.last_day + 1)') }}
{%- endmacro %}


{# What was bought in past `periods` (fold_id, first_date, last_date, predicted_at), less what their predictions had
   excluded. The history holds the user's ids, so they stand in for the keys. #}
{% macro purchase_happened(periods) %}
with happened as (
    select periods.fold_id, purchases.user_id, purchases.item_id, {{ amount_sum('purchases.revenue') }} as revenue
    from {{ ref('int_purchase__all_purchases') }} as purchases
    inner join {{ periods }} as periods on purchases.date between periods.first_date and periods.last_date
    group by periods.fold_id, purchases.user_id, purchases.item_id
)

select fold_id, user_id as user_key, item_id as item_key, revenue
from ({{ not_excluded_then('purchase', 'happened', periods) }}) as counted
{% endmacro %}
