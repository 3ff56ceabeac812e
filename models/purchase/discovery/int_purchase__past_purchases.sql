-- One row per fold, user, item of P and day before the cutoff on which the user bought it.
{{ config(materialized='view') }}

select
    folds.fold_id,
    daily.user_key,
    daily.item_key,
    daily.category_key,
    folds.cutoff_day - daily.day as age
from {{ ref('int_purchase__pair_days') }} as daily
inner join {{ ref('purchase_folds') }} as folds on daily.day < folds.cutoff_day
where daily.buys > 0 and daily.in_subset
