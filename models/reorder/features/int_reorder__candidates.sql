-- One row per fold, user and product that may be offered: the user's own, and some that the user never bought.
{{ config(materialized='view') }}

with pairs as (select * from {{ ref('int_reorder__pair_features') }}),

discoveries as (select * from {{ ref('int_reorder__discoveries') }})

select fold_id, user_key, item_key, false as is_new
from pairs
where pair_recent_rank <= {{ whole_setting('reorder_max_candidates') }}

union all

select fold_id, user_key, item_key, true as is_new
from discoveries
