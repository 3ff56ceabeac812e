-- One row per return: a user's first order of a day, after an order on an earlier day. A cutoff between the two days
-- makes it the user's next order. Empty where orders have no dates.
{{ config(tags=['fold_design']) }}

with baskets as (select * from {{ ref('int_reorder__baskets') }}),

dated as (
    select *, lag(known_day) over (partition by user_key order by order_number) as previous_day
    from baskets
    where known_day is not null
)

select
    user_key,
    order_number,
    previous_day,
    known_day,
    least(known_products, {{ whole_setting('reorder_max_candidates') }}) as candidates
from dated
where previous_day < known_day and {{ 'false' if setting('nextbuy_predict_only') else 'true' }}
