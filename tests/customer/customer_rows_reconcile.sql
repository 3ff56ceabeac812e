-- Everyone who has bought gets one prediction.
with counts as (
    select
        (select sum(customers) from {{ ref('customer_folds') }} where role = 'predict') as customers,
        (select count(*) from {{ ref('customer_submission') }}) as submitted
)

select * from counts
where not coalesce(customers = submitted, false)
