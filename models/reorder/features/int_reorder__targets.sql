-- One row per fold and user: the order to predict, and what is known of it beforehand.
{{ config(tags=['fold_design']) }}

with baskets as (select * from {{ ref('int_reorder__baskets') }}),

labelled as (select * from {{ ref('int_reorder__labelled_orders') }}),

-- Without test orders the question is each user's next order. Its time is unknown, so no fold may know its own.
question as (select count_if(is_to_predict) > 0 as knows_time from baskets),

chosen as (
    select fold_id, role, user_key, order_number
    from labelled
    union all
    select 0 as fold_id, 'predict' as role, user_key, order_number
    from baskets
    where is_to_predict
    union all
    select 0 as fold_id, 'predict' as role, baskets.user_key, baskets.order_number + 1 as order_number
    from baskets
    cross join question
    where baskets.orders_back = 0 and not question.knows_time
)

select
    chosen.fold_id,
    chosen.role,
    chosen.user_key,
    chosen.order_number,
    coalesce(baskets.orders_back, -1) as orders_back,
    {{ id_of('chosen.user_key') }} as user_id,
    -- An order without an id goes by its user's.
    coalesce({{ id_of('baskets.order_key') }}, {{ id_of('chosen.user_key') }}) as order_id,
    {% for column in ['order_weekday', 'order_hour', 'gap_days'] %}
        case when question.knows_time then baskets.{{ column }} end as {{ column }},
    {% endfor %}
    question.knows_time
from chosen
cross join question
left join baskets on chosen.user_key = baskets.user_key and chosen.order_number = baskets.order_number
{{ join_ids('reorder', 'chosen.user_key') }}
{{ join_ids('reorder', 'baskets.order_key') }}
