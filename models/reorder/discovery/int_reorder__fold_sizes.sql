-- One row per fold: how much room it has for discovery, by what it may see, so that no later order changes it.
with visible as (select * from {{ ref('int_reorder__visible') }}),

baskets as (select * from {{ ref('int_reorder__baskets') }}),

sizes as (
    select
        visible.fold_id,
        count(case when baskets.order_number = 1 then 1 end) as users,
        sum(baskets.basket_size) as lines
    from baskets
    inner join visible on baskets.user_key = visible.user_key and baskets.order_number <= visible.last_order
    group by visible.fold_id
)

select
    fold_id,
    least({{ whole_setting('reorder_new_candidates', 0) }}, {{ quotient(whole_setting('reorder_new_rows'), 'users') }})
        as new_candidates,
    -- A million lines tell what sells and what goes together as well as thirty do.
    {{ ratio(1000000, 'lines') }} as panel_share
from sizes
