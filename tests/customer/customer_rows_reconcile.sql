-- Every row read is an event or is counted as set aside, and everyone who has bought gets one prediction.
with counts as (
    select
        (select sum(rows_read) from {{ ref('stg_log__files') }} where input = 'events') as rows_read,
        (select sum(rows_set_aside) from {{ ref('stg_log__files') }} where input = 'events') as unreadable,
        (select sum(events) from {{ ref('stg_log__hours') }}) as census,
        (select sum(events) from {{ ref('int_log__days') }}) as usable,
        (select count(*) from {{ ref('stg_log__events') }}) as staged,
        (select sum(events) from {{ ref('int_log__users') }}) as totalled,
        (select count(*) from {{ ref('int_log__users') }} where buys > 0) as customers,
        (select count(*) from {{ ref('customer_submission') }}) as submitted
)

select * from counts
where not coalesce(
    rows_read = unreadable + census and usable = staged and staged = totalled and customers = submitted,
    false
)
