-- One row: the first and last day of the regular activity among the labelled impressions.
with days as (
    select
        day_key as day,
        sum(labelled) as events
    from {{ ref('stg_click__hours') }}
    where set_aside is null and labelled > 0
    group by day_key
)

select * from ({{ day_span('days') }}) as span
