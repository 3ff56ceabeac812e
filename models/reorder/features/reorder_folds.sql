-- One row per fold: which of each user's orders it predicts.
with targets as (select * from {{ ref('int_reorder__targets') }})

select
    fold_id,
    role,
    orders_back,
    knows_time,
    count(*) as orders
from targets
group by fold_id, role, orders_back, knows_time
