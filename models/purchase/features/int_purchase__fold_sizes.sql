-- One row per fold: how far its candidates are thinned, by the number of pairs that were touched lately or ever bought.
{% set pairs_per_train_fold = whole_setting('purchase_train_pairs') // whole_setting('purchase_train_folds') %}

with sizes as (
    select
        folds.fold_id,
        folds.role,
        folds.cutoff_day,
        sum(users.user_views_all + users.user_carts_all) = 0 as only_purchases,
        sum(users.user_pairs_1d * {{ purchase_recent_days() }} + users.user_buys_all) as pairs
    from {{ ref('purchase_folds') }} as folds
    inner join {{ ref('int_purchase__user_features') }} as users on folds.fold_id = users.fold_id
    group by folds.fold_id, folds.role, folds.cutoff_day
)

select
    fold_id,
    role,
    cutoff_day,
    only_purchases,
    pairs > {{ whole_setting('purchase_prune_above') }} as is_pruned,
    case when role = 'train' then {{ pairs_per_train_fold }} / (1 + pairs) else 1 end as user_share
from sizes
