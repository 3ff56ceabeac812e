-- One row per labelled fold, user and item bought in the fold's days, in P or not: what the model learns from.
with daily as (select * from {{ ref('int_log__pair_days') }}),

folds as (select * from {{ ref('purchase_folds') }})

select distinct
    folds.fold_id,
    daily.user_key,
    daily.item_key
from daily
inner join folds on daily.day between folds.cutoff_day and folds.last_day
where daily.buys > 0
