-- The totals hold every event on P once, and every candidate has one row of features.
with counts as (
    select
        (select count(*) from {{ ref('purchase_subset_events') }}) as on_subset,
        (select coalesce(sum(events), 0) from {{ ref('purchase_totals') }} where scope = 'P') as totalled_on_subset,
        (select count(*) from {{ ref('int_purchase__candidates') }}) as candidates,
        (select count(*) from {{ ref('purchase_features') }}) as feature_rows
)

select * from counts
where not coalesce(on_subset = totalled_on_subset and candidates = feature_rows, false)
