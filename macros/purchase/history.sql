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


{# The kept outcomes of which the log may have lost a part: a day has no rows, or is the first of a rolling export.
   Any other outcome follows the log, also where a purchase was taken back. #}
{% macro purchase_outcomes_in_doubt() -%}
(
    select judged_before.*
    from {{ this }} as judged_before
    semi join (
        select periods.first_date, periods.last_date
        from (select distinct first_date, last_date from {{ this }}) as periods
        cross join {{ ref('stg_log__calendar') }} as calendar
        left join {{ ref('int_log__days') }} as days
            on {{ date_of_day('days.day') }} between periods.first_date and periods.last_date
            and days.day > calendar.first_day
        group by periods.first_date, periods.last_date
        having periods.first_date + cast(count(days.day) as int) <= periods.last_date
    ) as gappy on judged_before.first_date = gappy.first_date and judged_before.last_date = gappy.last_date
)
{%- endmacro %}
