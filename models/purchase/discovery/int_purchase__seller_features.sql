-- One row per fold and item of P that has been bought: how it sells beside the others.
{{ config(materialized='view') }}

select
    fold_id,
    item_key,
    trend as item_trend,
    popularity_rank as item_popularity_rank,
    share_of_sales as item_share_of_sales
from {{ ref('int_purchase__sellers') }}
