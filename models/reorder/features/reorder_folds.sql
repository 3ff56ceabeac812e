-- One row per fold: where it is cut, by day or, for orders without dates, by the number of orders from the last.
{{ config(tags=['fold_design']) }}

with targets as (select * from {{ ref('int_reorder__targets') }}),

periods as (select * from {{ ref('int_reorder__periods') }}),

live as (select max(known_day) + 1 as cutoff_day from {{ ref('int_reorder__baskets') }}),

folds as (
    select fold_id, role, knows_time, min(orders_back) as orders_back, count(*) as orders
    from targets
    group by fold_id, role, knows_time
)

select
    folds.fold_id,
    folds.role,
    case when periods.fold_id is null then folds.orders_back end as orders_back,
    folds.knows_time,
    folds.orders,
    coalesce(periods.cutoff_day, live.cutoff_day) as cutoff_day,
    {{ date_of_day('coalesce(periods.cutoff_day, live.cutoff_day)') }} as cutoff_date,
    {{ date_of_day('periods.last_label_day') }} as last_label_date
from folds
cross join live
left join periods on folds.fold_id = periods.fold_id
