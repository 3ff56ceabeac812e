-- One row per fold, user and item bought in the fold's label days, whether or not a candidate reaches it.
with daily as (select * from {{ ref('int_purchase__pair_days') }}),

folds as (select * from {{ ref('purchase_folds') }})

select distinct
    folds.fold_id,
    folds.role,
    daily.user_key,
    daily.item_key
from daily
inner join folds on daily.day between folds.cutoff_day and folds.last_day
where daily.buys > 0 and (daily.in_subset or folds.role = 'train')
