-- One row per number of days since the user's previous order.
with baskets as (select * from {{ ref('int_reorder__baskets') }})

select
    gap_days,
    {{ reorder_basket_rates() }}
from baskets
where not is_to_predict and gap_days is not null
group by gap_days
