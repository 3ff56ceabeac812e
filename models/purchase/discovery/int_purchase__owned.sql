-- One row per fold, user and item of P that the user has bought: what the neighbours are fitted on and found for.
{{ config(materialized='view') }}

with folds as (select * from {{ ref('int_purchase__fold_sizes') }} where discovers)

select
    fold_id,
    purchases.user_key,
    purchases.item_key,
    1 as weight,
    {{ stable_draw('purchases.user_key', salt='neighbours') }} < folds.neighbour_share as is_fitted,
    {{ in_user_share('folds', 'purchases.user_key') }} as is_wanted
from {{ ref('int_purchase__past_purchases') }} as purchases
inner join folds using (fold_id)
where purchases.age <= {{ whole_setting('purchase_memory_days') }}
group by fold_id, folds.cutoff_day, folds.user_share, folds.neighbour_share, purchases.user_key, purchases.item_key
