-- One row: the first and last day of the log's regular activity.
with days as (
    select
        day,
        sum(events) as events
    from {{ ref('stg_log__hours') }}
    where set_aside is null
    group by day
)

select * from ({{ day_span('days', given_cutoff('log')) }}) as span
