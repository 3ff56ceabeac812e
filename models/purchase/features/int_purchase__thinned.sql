-- One row per ranked pair, with whether it becomes a candidate. No step here looks at a label.
{{ config(materialized='view') }}
{# Two views yesterday, if one day is to be predicted. #}
{% set least_interest = 2000 // (whole_setting('purchase_horizon') or 1) %}

with pairs as (select * from {{ ref('int_purchase__ranked') }}),

folds as (select * from {{ ref('int_purchase__fold_sizes') }})

select
    pairs.*,

    -- Train folds keep items outside P, which has too few purchases to learn from.
    (pairs.in_subset or folds.role = 'train')
    and (pairs.rank_in_user <= {{ whole_setting('purchase_max_candidates') }} or pairs.affinity_rank is not null)
    and not (folds.is_pruned and pairs.never_carted_or_bought and pairs.interest < {{ least_interest }})
        as survives_pruning,

    -- Purchases to learn from are rare among the pairs of little interest, so a large train fold draws fewer of those.
    folds.user_share >= 1
    or {{ stable_draw('folds.cutoff_day', 'pairs.user_key', 'pairs.item_key', salt='weak') }}
    < greatest(0.1, power(pairs.interest / 8000, 2)) as is_drawn
from pairs
inner join folds on pairs.fold_id = folds.fold_id
