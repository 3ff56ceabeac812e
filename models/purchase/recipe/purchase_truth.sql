-- Step 4 of 5. One row per validate or test fold, user and item of P that was bought in the fold's days,
-- whether or not any method could have known of it.
with events as (select * from {{ ref('purchase_subset_events') }}),

folds as (select * from {{ ref('purchase_folds') }})

select distinct
    folds.fold_id,
    folds.role,
    events.user_id,
    events.item_id,
    events.user_key,
    events.item_key
from events
inner join folds on events.day between folds.cutoff_day and folds.last_day
where events.behavior = 'buy' and folds.role in ('validate', 'test')
