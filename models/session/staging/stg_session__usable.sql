-- One row per row of the log that is not set aside, for a reason of its own or for its day.
{{ config(materialized='view') }}

with days as (select day from {{ ref('stg_session__census') }} where set_aside is null)

select * from {{ ref('stg_session__log') }}
where set_aside is null and day between (select min(days.day) from days) and (select max(days.day) from days)
