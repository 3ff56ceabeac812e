-- One row per fold, user and product that may be offered.
{{ config(materialized='view') }}

with pairs as (select * from {{ ref('int_reorder__pair_features') }})

select fold_id, user_key, item_key, false as is_new
from pairs
where pair_recent_rank <= {{ whole_setting('reorder_max_candidates') }}
