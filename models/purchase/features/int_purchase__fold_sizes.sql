-- One row per fold: how far its candidates are thinned, by the number of pairs that were touched lately or ever bought.
{% set pairs_per_train_fold = whole_setting('purchase_train_pairs') // whole_setting('purchase_train_folds') %}
{% set new_rows = whole_setting('purchase_new_rows') %}
{% set new_per_buyer = whole_setting('nextbuy_suggestions') + whole_setting('nextbuy_best_sellers') %}

with sizes as (
    select
        folds.fold_id,
        folds.role,
        folds.cutoff_day,
        sum(users.user_views_all + users.user_carts_all) = 0 as only_purchases,
        sum(users.user_pairs_1d * {{ purchase_recent_days() }} + users.user_buys_all) as pairs,
        sum(users.user_buys_all) as purchases,
        count(users.user_hours_since_buy) as buyers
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
    discovery.discovers,
    case when discovery.discovers then least({{ new_rows }}, buyers * {{ new_per_buyer }}) else 0 end as new_pairs,
    {{ ratio('new_pairs', 'buyers * ' ~ new_per_buyer) }} as new_share,
    case when role = 'train' then {{ pairs_per_train_fold }} / (1 + pairs + new_pairs) else 1 end as user_share,
    2000000 / (1 + purchases) as neighbour_share
from sizes
cross join {{ ref('int_purchase__discovery') }} as discovery
