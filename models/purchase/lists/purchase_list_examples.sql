-- One row per rank in the lists of three customers, with the reason in words.
with daily as (select * from {{ ref('int_log__pair_days') }}),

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

browsed as (
    select
        user_key,
        item_key,
        concat(
            case
                when sum(carts) > 0 then 'Put in the cart'
                when sum(favorites) > 0 then 'Marked as a favourite'
                else 'Looked at'
            end,
            ', last seen on ', cast({{ date_of_day('max(day)') }} as string)
        ) as reason
    from daily
    semi join (select * from {{ ref('int_purchase__lists') }} where fold_id = 0) as lists using (user_key, item_key)
    group by user_key, item_key
    having max(day) > coalesce(max(case when buys > 0 then day end), 0)
)

select * from ({{ list_examples('purchase', 'bought', ref('stg_log__items'), 'browsed') }}) as examples
