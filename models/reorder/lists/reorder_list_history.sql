-- One row per prediction of an order, method and rank: each list as it was made, and the rules' lists.
{{ keep_history(key=['user_id', 'previous_order', 'log_day']) }}

with orders as ({{ reorder_orders_to_keep() }})

select
    orders.previous_order,
    orders.log_day,
    {{ list_history_columns('reorder') }}
from {{ ref('int_reorder__lists') }} as lists
inner join orders on lists.fold_id = orders.fold_id and lists.user_key = orders.user_key
cross join {{ ref('int_reorder__list_choice') }} as choice
cross join {{ ref('int_reorder__fitted') }} as fitted
{{ join_ids('reorder', 'lists.user_key') }}
{{ join_ids('reorder', 'lists.item_key') }}
where lists.rank is not null
