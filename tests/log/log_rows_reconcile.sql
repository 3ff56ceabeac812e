-- Every row read is an event or is counted as set aside, and the day totals hold every event once.
-- A task's own test must read no model of the log: dbt would run it whenever another task is selected.
with counts as (
    select
        (select sum(rows_read - rows_set_aside) from {{ ref('stg_log__files') }} where input = 'events') as readable,
        (select sum(events) from {{ ref('stg_log__hours') }}) as census,
        (select coalesce(sum(events), 0) from {{ ref('int_log__days') }}) as usable,
        (select count(*) from {{ ref('stg_log__events') }}) as staged,
        (select sum(views + favorites + carts + buys) from {{ ref('int_log__pair_days') }}) as totalled
)

-- A host that turns on no task of the log leaves it empty.
select * from counts
where coalesce(readable, 0) != coalesce(census, 0) or usable != staged or staged != coalesce(totalled, 0)
