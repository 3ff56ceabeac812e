-- One row: the first and last day of the regular activity among the labelled impressions.
with counts as (
    select day_key as day, labelled as events, set_aside from {{ ref('stg_click__hours') }}
    where labelled > 0
)

select * from ({{ day_span('counts') }}) as span
