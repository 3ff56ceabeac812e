-- One row: whether items that a user has never touched are worth being candidates. In a large catalogue that is
-- browsed before it is bought from, they would multiply the work and reach next to no purchase.
{{ config(tags=['learned', 'fold_design']) }}

with purchases as (
    select labels.*, folds.cutoff_day
    from {{ ref('int_purchase__labels') }} as labels
    inner join {{ ref('purchase_folds') }} as folds on labels.fold_id = folds.fold_id
    where folds.role = 'validate'
),

everything as (select count(*) as purchases from purchases),

reached as (
    select count(*) as purchases
    from purchases
    inner join {{ ref('int_purchase__sellers') }} as sellers using (fold_id, item_key)
    anti join {{ ref('int_log__pair_days') }} as daily
        on
            purchases.user_key = daily.user_key
            and purchases.item_key = daily.item_key
            and purchases.cutoff_day > daily.day
    where sellers.popularity_rank <= 100
)

select
    {{ ratio('best_sellers.purchases', 'everything.purchases') }} as share_reached,
    coalesce(share_reached >= 0.03, true) or {{ new_items_setting() }} > 0 as discovers
from reached as best_sellers
cross join everything
