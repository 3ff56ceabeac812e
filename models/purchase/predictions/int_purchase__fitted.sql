-- One row: the last day whose purchases the model and its threshold have seen.
{{ config(tags=['learned']) }}

select coalesce(max(last_day), 0) as last_day
from {{ ref('purchase_folds') }}
where role != 'predict'
