-- One row per fold, user and item of interest, with its place among the user's items.
{{ config(materialized='view') }}

select
    *,
    row_number() over (
        partition by fold_id, user_key
        order by interest desc, last_minute desc, affinity_rank asc nulls last, item_key asc
    ) as rank_in_user
from {{ ref('int_purchase__interest') }}
