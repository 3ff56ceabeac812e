-- Fails where a count changes on the way from the files to the features.
with files as (select * from {{ ref('stg_reorder__files') }}),

row_counts as (select * from {{ ref('stg_reorder__row_counts') }}),

baskets as (select * from {{ ref('int_reorder__baskets') }}),

targets as (select * from {{ ref('int_reorder__targets') }}),

counts as (
    select
        'rows loaded and accounted for' as step,
        (select sum(rows_loaded) filter (where input in ('events', 'lines')) from files) as expected,
        (select sum(events) from row_counts) as found

    union all

    select
        'usable purchases and lines' as step,
        (select sum(events) filter (where kind = 'buy' and reason is null) from row_counts) as expected,
        (select sum(basket_size) from baskets)
        + (select coalesce(sum(events - 1), 0) from {{ ref('stg_reorder__logged_lines') }}) as found

    union all

    select
        'products bought before and candidates' as step,
        coalesce(sum(least(
            baskets.known_products + baskets.basket_size - baskets.reorders,
            {{ whole_setting('reorder_max_candidates') }}
        )), 0) as expected,
        (select count(*) from {{ ref('reorder_features') }} where not is_new) as found
    from targets
    inner join baskets on targets.user_key = baskets.user_key and targets.order_number = baskets.order_number + 1
)

select * from counts
where expected is distinct from found
