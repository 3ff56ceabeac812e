{# For a history table of purchase: the live fold, if its prediction is to be kept. #}
{% macro purchase_period_to_keep() %}
{%- set live %}(select * from {{ ref('purchase_folds') }} where role = 'predict'){% endset %}
{%- set last_fitted_day %}(select max(fitted.last_day) from {{ ref('int_purchase__fitted') }} as fitted){% endset %}
{{ period_to_keep(live, last_fitted_day) }}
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
