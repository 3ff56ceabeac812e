-- One row per session to predict for and objective, in OTTO's format.
{{ config(materialized='view') }}

select
    concat(targets.session_id, '_', lists.objective) as session_type,
    lists.labels
from {{ ref('int_session__submission') }} as lists
inner join {{ ref('int_session__targets') }} as targets on lists.session_key = targets.session_key
where targets.role = 'predict'
