-- One row per fold and user: the order to predict, and what is known of it beforehand.
with baskets as (select * from {{ ref('int_reorder__baskets') }}),

-- Without test orders the question is each user's next order. Its time is unknown, so no fold may know its own.
question as (
    select
        count_if(is_to_predict) > 0 as knows_time,
        -- Earlier orders train the model, so small data can spare most of its last orders to judge it.
        least(0.4, {{ ratio(
            whole_setting('reorder_holdout_orders'),
            'count_if(orders_back = 0 and order_number > 1 and not is_to_predict)'
        ) }}) as holdout_share
    from baskets
),

labelled as (
    select
        baskets.*,
        least(baskets.known_products, {{ whole_setting('reorder_max_candidates') }}) as candidates,
        {{ stable_draw('baskets.user_key', 'baskets.order_number', salt='budget') }} as draw,
        case
            when baskets.orders_back > 0 then 'train'
            when {{ stable_draw('baskets.user_key', salt='role') }} < question.holdout_share then 'test'
            when {{ stable_draw('baskets.user_key', salt='role') }} < 2 * question.holdout_share then 'validate'
            else 'train'
        end as role
    from baskets
    cross join question
    where
        not baskets.is_to_predict
        and baskets.order_number > 1
        and baskets.orders_back <= {{ whole_setting('reorder_earlier_folds', 0) }}
        and {{ 'false' if setting('nextbuy_predict_only') else 'true' }}
),

-- The latest orders fill the row budget first. The fold that overflows it keeps a random share of its users.
budget as (
    select
        orders_back,
        sum(candidates) as fold_rows,
        {{ whole_setting('reorder_training_rows') }} + sum(candidates)
        - sum(sum(candidates)) over (order by orders_back) as rows_left
    from labelled
    where role = 'train'
    group by orders_back
),

chosen as (
    select labelled.user_key, labelled.order_number, labelled.orders_back, labelled.role
    from labelled
    left join budget on labelled.orders_back = budget.orders_back
    where labelled.role <> 'train' or labelled.draw * budget.fold_rows < budget.rows_left
    union all
    select user_key, order_number, orders_back, 'predict' as role
    from baskets
    where is_to_predict
    union all
    select baskets.user_key, baskets.order_number + 1 as order_number, -1 as orders_back, 'predict' as role
    from baskets
    cross join question
    where baskets.orders_back = 0 and not question.knows_time
)

select
    case chosen.role when 'predict' then 0 when 'test' then 1 when 'validate' then 2 else 3 + chosen.orders_back end
        as fold_id,
    chosen.role,
    chosen.user_key,
    chosen.order_number,
    chosen.orders_back,
    question.knows_time,
    {{ id_of('chosen.user_key') }} as user_id,
    -- An order without an id goes by its user's.
    coalesce({{ id_of('baskets.order_key') }}, {{ id_of('chosen.user_key') }}) as order_id,
    {% for column in ['order_weekday', 'order_hour', 'gap_days'] %}
        case when question.knows_time then baskets.{{ column }} end as {{ column }},
    {% endfor %}
    {{ stable_draw('chosen.user_key', 'chosen.order_number', salt='sample') }} as draw
from chosen
cross join question
left join baskets on chosen.user_key = baskets.user_key and chosen.order_number = baskets.order_number
{{ join_ids('reorder', 'chosen.user_key') }}
{{ join_ids('reorder', 'baskets.order_key') }}
