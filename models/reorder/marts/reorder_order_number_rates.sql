-- One row per place in a user's run of orders.
with baskets as (select * from {{ ref('int_reorder__baskets') }})

select
    order_number,
    {{ reorder_basket_rates() }}
from baskets
where not is_to_predict
group by order_number
