-- Every row read is an event or is counted as set aside, and the day totals hold every event once.
with counts as (
    select
        (select sum(rows_read) from {{ ref('stg_log__files') }} where input = 'events') as rows_read,
        (select sum(rows_set_aside) from {{ ref('stg_log__files') }} where input = 'events') as unreadable,
        (select sum(events) from {{ ref('stg_log__hours') }}) as census,
        (select sum(events) from {{ ref('purchase_days') }}) as usable,
        (select count(*) from {{ ref('stg_log__events') }}) as staged,
        (select sum(views + favorites + carts + buys) from {{ ref('int_log__pair_days') }}) as totalled,
        (select count(*) from {{ ref('purchase_subset_events') }}) as on_subset,
        (select coalesce(sum(events), 0) from {{ ref('purchase_totals') }} where scope = 'P') as totalled_on_subset,
        (select count(*) from {{ ref('int_purchase__candidates') }}) as candidates,
        (select count(*) from {{ ref('purchase_features') }}) as feature_rows
)

select * from counts
where not coalesce(
    rows_read = unreadable + census and usable = staged and staged = totalled
    and on_subset = totalled_on_subset and candidates = feature_rows,
    false
)
