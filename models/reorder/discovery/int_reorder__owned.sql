-- One row per fold, user and product bought before, once for the panel that the neighbours are fitted on, and once for
-- the users that they are found for.
{{ config(materialized='view') }}

with discovering as (
    select sizes.fold_id
    from {{ ref('int_reorder__fold_sizes') }} as sizes
    cross join {{ ref('int_reorder__discovery') }} as discovery
    where discovery.discovers and sizes.new_candidates > 0
),

purchases as (select * from {{ ref('int_reorder__panel_purchases') }}),

pairs as (select * from {{ ref('int_reorder__pair_features') }})

select distinct
    purchases.fold_id, purchases.user_key, purchases.item_key, 1 as weight, true as is_fitted, false as is_wanted
from purchases
inner join discovering on purchases.fold_id = discovering.fold_id

union all

select pairs.fold_id, pairs.user_key, pairs.item_key, 1 as weight, false as is_fitted, true as is_wanted
from pairs
inner join discovering on pairs.fold_id = discovering.fold_id
