-- One row per fold, user and product that the user bought at a known price before the target order.
with history as (select * from {{ ref('int_reorder__history') }}),

logged_lines as (select * from {{ ref('stg_reorder__logged_lines') }})

select
    history.fold_id,
    history.user_key,
    logged_lines.item_key,
    {{ reorder_mean_price('logged_lines.price') }} as price
from logged_lines
inner join history on logged_lines.user_key = history.user_key and logged_lines.order_number = history.order_number
where logged_lines.price is not null
group by history.fold_id, history.user_key, logged_lines.item_key
