-- Every row read is an event or is counted as set aside, and every session to predict for has its three lists.
with counts as (
    select
        (select sum(rows_read) from {{ ref('stg_session__files') }} where input = 'events') as rows_read,
        (select sum(rows_set_aside) from {{ ref('stg_session__files') }} where input = 'events') as unreadable,
        (select sum(events) from {{ ref('stg_session__census') }}) as census,
        (select sum(events) from {{ ref('session_days') }}) as usable,
        (select sum(events) from {{ ref('stg_session__sessions') }}) as in_sessions,
        (select count(*) from {{ ref('stg_session__events') }}) as staged,
        (select count(*) from {{ ref('int_session__targets') }} where role = 'predict') as to_predict,
        (select count(*) from {{ ref('int_session__submission') }}) as lists
)

select * from counts
where
    not coalesce(
        rows_read = unreadable + census and usable = in_sessions and usable = staged and lists = 3 * to_predict, false
    )
