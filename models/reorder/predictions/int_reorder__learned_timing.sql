-- One row: whether the model was fitted on orders whose time it knew.
{{ config(tags=['learned']) }}

select bool_or(knows_time) as knows_time from {{ ref('reorder_folds') }}
