-- One row per predicted period, method, user and rank: each list as it was made, and the rules' lists.
{{ keep_history(key=['first_date', 'last_date']) }}

with period as ({{ purchase_period_to_keep() }})

select
    period.first_date,
    period.last_date,
    {{ list_history_columns('purchase') }}
from {{ ref('int_purchase__lists') }} as lists
inner join period on lists.fold_id = period.fold_id
cross join {{ ref('int_purchase__list_choice') }} as choice
cross join {{ ref('int_purchase__fitted') }} as fitted
{{ join_ids('purchase', 'lists.user_key') }}
{{ join_ids('purchase', 'lists.item_key') }}
where lists.rank is not null
