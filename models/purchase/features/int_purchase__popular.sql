-- One row per fold and item, for the items of P with most buyers in the four weeks before the cutoff.
with daily as (select * from {{ ref('int_purchase__pair_days') }}),

folds as (select * from {{ ref('purchase_folds') }})

select
    folds.fold_id,
    daily.item_key,
    max(daily.category_key) as category_key,
    cast(count(distinct daily.user_key) as int) as buyers,
    cast(row_number() over (
        partition by folds.fold_id order by count(distinct daily.user_key) desc, daily.item_key asc
    ) as int) as popularity_rank
from daily
inner join folds on daily.day between folds.cutoff_day - 28 and folds.cutoff_day - 1
where daily.buys > 0 and daily.in_subset
group by folds.fold_id, daily.item_key
qualify popularity_rank <= greatest(10, {{ whole_setting('nextbuy_top_n') }})
