-- One row per method and impression to judge or predict.
{{ config(materialized='view') }}

select * from {{ ref('int_click__rules') }}

union all

select 'model' as method, fold_id, role, impression_key, user_key, item_key, moment_key, label, score
from {{ ref('click_scores') }}
