-- One row per validate or test fold, user and item of P bought in the fold's days, and whether for the first time.
with daily as (select * from {{ ref('int_purchase__pair_days') }} where buys > 0 and in_subset),

folds as (select * from {{ ref('purchase_folds') }} where role in ('validate', 'test'))

select
    folds.fold_id,
    daily.user_key,
    daily.item_key,
    min(daily.day) >= folds.cutoff_day as is_new,
    {{ amount_sum('case when daily.day >= folds.cutoff_day then daily.revenue end') }} as revenue
from daily
inner join folds on daily.day <= folds.last_day
group by folds.fold_id, folds.cutoff_day, daily.user_key, daily.item_key
having max(daily.day) >= folds.cutoff_day
