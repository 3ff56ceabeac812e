-- One row per fold, user and item that the neighbours model has judged.
{{ config(materialized='view') }}

select
    fold_id,
    neighbours.user_key,
    item_key,
    neighbours.affinity as pair_affinity,
    neighbours.affinity * sellers.trend as pair_trending_affinity,
    cast({{ ratio(
        'neighbours.affinity * sellers.trend',
        'greatest(0, max(neighbours.affinity * sellers.trend) over (partition by fold_id, neighbours.user_key))'
    ) }} as float) as pair_affinity_vs_best,
    neighbours.affinity_rank as pair_affinity_rank
from {{ ref('int_purchase__neighbours') }} as neighbours
inner join {{ ref('int_purchase__sellers') }} as sellers using (fold_id, item_key)
