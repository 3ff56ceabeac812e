-- One row per rank in the lists of three customers, with the reason in words.
with daily as (select * from {{ ref('int_log__pair_days') }}),

live as (select * from {{ ref('int_purchase__lists') }} where fold_id = 0),

bought as (
    select
        user_key,
        item_key,
        count(*) as times,
        max(day) as last_day
    from daily
    where buys > 0
    group by user_key, item_key
),

last_days as (
    select
        user_key,
        item_key,
        coalesce(max(case when buys > 0 then day end), 0) as buy_day,
        max(case when carts > 0 then day end) as carted,
        max(day) as seen
    from daily
    semi join live using (user_key, item_key)
    group by user_key, item_key
),

browsed as (
    select
        user_key,
        item_key,
        case
            when carted > buy_day then 'Put in the cart on ' || cast({{ date_of_day('carted') }} as string)
            when seen > buy_day then 'Looked at on ' || cast({{ date_of_day('seen') }} as string)
        end as reason
    from last_days
)

select * from ({{ list_examples('purchase', 'bought', ref('stg_log__item_names'), 'browsed') }}) as examples
