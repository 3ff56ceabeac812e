-- Step 3 of 5. One row per rule, fold, user and item that the rule bets on. int_purchase__rules adds the other
-- rules to these, and purchase_predictions the model.
with carted as (
    select * from {{ ref('purchase_pair_flags') }}
    where carts_yesterday > 0 and role != 'train'
)

select 'carted_yesterday' as method, fold_id, user_id, item_id, user_key, item_key
from carted

union all

select 'top_carted_item', fold_id, user_id, item_id, user_key, item_key
from carted
qualify
    row_number() over (
        partition by fold_id, user_key order by carts_yesterday desc, last_cart_minute desc, item_key asc
    ) = 1

union all

select 'carted_not_bought', fold_id, user_id, item_id, user_key, item_key
from carted
where not bought_yesterday

union all

select 'carted_late', fold_id, user_id, item_id, user_key, item_key
from carted
where not bought_yesterday and last_cart_minute >= 18 * 60
