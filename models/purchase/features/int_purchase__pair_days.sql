-- One row per user, item and day, as in the log, with whether the item is in P.
{{ config(materialized='view') }}

select
    daily.*,
    subset.item_key is not null or (select count(*) from {{ ref('stg_purchase__subset') }}) = 0 as in_subset
from {{ ref('int_log__pair_days') }} as daily
left join {{ ref('int_purchase__subset_items') }} as subset
    on daily.item_key = subset.item_key and daily.category_key is not distinct from subset.category_key
