-- Step 2 of 5. One row per fold, user and item of P that was touched just before the cutoff, or bought after it.
{{ config(materialized='view') }}

with events as (select * from {{ ref('purchase_subset_events') }}),

folds as (select * from {{ ref('purchase_folds') }}),

-- Yesterday is 1 day before the cutoff; the days to predict are 0 or fewer.
around_cutoff as (
    select
        folds.fold_id,
        folds.role,
        folds.cutoff_day - events.day as days_before,
        events.*
    from events
    inner join folds
        on events.day between folds.cutoff_day - {{ whole_setting('purchase_flag_days') }} and folds.last_day
)

select
    fold_id,
    user_id,
    item_id,
    bool_or(days_before > 0 and behavior = 'view') as had_view,
    bool_or(days_before > 0 and behavior = 'favorite') as had_favorite,
    bool_or(days_before > 0 and behavior = 'cart') as had_cart,
    bool_or(days_before > 0 and behavior = 'buy') as had_buy,
    case when role != 'predict' then bool_or(days_before <= 0) end as label,
    cast(count_if(days_before = 1 and behavior = 'cart') as int) as carts_yesterday,
    max(case when days_before = 1 and behavior = 'cart' then minute % 1440 end) as last_cart_minute,
    bool_or(days_before = 1 and behavior = 'buy') as bought_yesterday,
    role,
    user_key,
    item_key
from around_cutoff
where days_before > 0 or behavior = 'buy'
group by fold_id, role, user_key, item_key, user_id, item_id
