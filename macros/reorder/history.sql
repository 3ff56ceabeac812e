{# For a history table of reorder: the orders to predict whose prediction is new. Only a prediction from a log that ends
   on the same day replaces one, and not once the order has been placed. #}
{% macro reorder_orders_to_keep() %}
{%- set purchases = ref('int_reorder__all_purchases') %}
select
    targets.fold_id,
    targets.user_key,
    targets.user_id,
    orders.order_mark as previous_order,
    coalesce(span.last_day, 0) as log_day
from {{ ref('int_reorder__targets') }} as targets
inner join {{ ref('stg_reorder__orders') }} as orders
    on targets.user_key = orders.user_key and targets.order_number = orders.order_number + 1
cross join {{ ref('stg_reorder__span') }} as span
inner join {{ ref('int_reorder__fitted') }} as fitted on coalesce(span.last_day >= fitted.last_day, true)
{% if has_history() %}
anti join (
    with kept as (select distinct user_id, previous_order, {{ reorder_mark('previous_order') }} from {{ this }})

    select kept.*
    from kept
    semi join (select user_id, moment from kept union distinct select user_id, moment from {{ purchases }}) as since
        on kept.user_id = since.user_id and kept.moment < since.moment
) as past on targets.user_id = past.user_id and orders.order_mark = past.previous_order
{% endif %}
where targets.role = 'predict'
{% endmacro %}


{# The rows of a history table that stand: each order's last prediction. Its time stands for the fold. #}
{% macro reorder_last_predictions(table) %}
select predicted_at as fold_id, made.*
from {{ ref(table) }} as made
semi join (
    select user_id, previous_order, max(predicted_at) as last_at from {{ ref(table) }} group by user_id, previous_order
) as latest
    on made.user_id = latest.user_id and made.previous_order = latest.previous_order and made.predicted_at = latest.last_at
{% endmacro %}


{# The lines of the order that followed each row of `reorder_last_predictions`, by their ids, less what the prediction
   had excluded. A log that has dropped a user's earlier orders cannot tell which order that was, nor what was a reorder. #}
{% macro reorder_next_lines(history) %}
with asked as (
    select distinct fold_id, predicted_at, user_id, {{ reorder_mark('previous_order') }}
    from {{ history }}
    -- This run's own prediction has no outcome yet.
    where predicted_at < {{ run_time() }}
),

happened as (
    select
        asked.fold_id,
        purchases.*,
        purchases.moment > asked.moment or (purchases.moment = asked.moment and purchases.place > asked.place)
            as is_later
    from {{ ref('int_reorder__all_purchases') }} as purchases
    inner join asked on purchases.user_id = asked.user_id
)

select
    *,
    not bool_and(is_later) over (partition by fold_id, user_id, item_id) as is_reorder
from ({{ not_excluded_then('reorder', 'happened', 'asked') }}) as counted
qualify
    is_later
    and not bool_and(is_later) over (partition by fold_id, user_id)
    and rank() over (partition by fold_id, user_id, is_later order by moment, place) = 1
{% endmacro %}
