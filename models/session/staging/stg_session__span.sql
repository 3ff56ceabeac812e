-- One row: the first and last day of the log's regular activity.
with days as (
    select
        day,
        sum(events) as events
    from {{ ref('stg_session__counts') }}
    where set_aside is null
    group by day
),

span as ({{ day_span('days', given_cutoff('session')) }})

select * from span
