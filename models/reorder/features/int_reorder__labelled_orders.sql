-- One row per labelled fold and user: the order that the fold asks for. Dated orders are cut by time, others by number.
{{ config(tags=['fold_design']) }}
{% set holdout_orders = whole_setting('reorder_holdout_orders') %}

with baskets as (select * from {{ ref('int_reorder__baskets') }}),

returns as (select * from {{ ref('int_reorder__returns') }}),

periods as (select * from {{ ref('int_reorder__periods') }}),

-- Train periods overlap. An order that several could ask for goes to one of them, at random.
after_cutoff as (
    select
        periods.fold_id,
        periods.role,
        returns.user_key,
        returns.order_number,
        returns.candidates,
        count(*) over (partition by periods.role) as role_orders
    from returns
    inner join periods
        on
            returns.previous_day < periods.cutoff_day
            and returns.known_day between periods.cutoff_day and periods.last_label_day
    qualify row_number() over (
        partition by returns.user_key, returns.order_number
        order by
            {{ stable_draw('returns.user_key', 'returns.order_number', 'periods.cutoff_day', salt='cutoff') }},
            periods.cutoff_day
    ) = 1
),

undated as (
    select * from baskets
    where
        known_day is null
        and not is_to_predict
        and order_number > 1
        and orders_back <= {{ whole_setting('reorder_earlier_folds', 0) }}
        and {{ 'false' if setting('nextbuy_predict_only') else 'true' }}
),

-- Earlier orders train the model, so small data can spare most of its last orders to judge it.
holdout as (select least(0.4, {{ ratio(holdout_orders, 'count_if(orders_back = 0)') }}) as share from undated),

split as (
    select
        undated.*,
        case
            when undated.orders_back > 0 then 'train'
            when {{ stable_draw('undated.user_key', salt='role') }} < holdout.share then 'test'
            when {{ stable_draw('undated.user_key', salt='role') }} < 2 * holdout.share then 'validate'
            else 'train'
        end as role
    from undated
    cross join holdout
),

labelled as (
    select fold_id, role, user_key, order_number, candidates
    from after_cutoff
    where
        role = 'train'
        or {{ stable_draw('user_key', 'order_number', salt='role') }} * role_orders < {{ holdout_orders }}
    union all
    select
        case role when 'test' then 1 when 'validate' then 2 else 3 + orders_back end as fold_id,
        role,
        user_key,
        order_number,
        least(known_products, {{ whole_setting('reorder_max_candidates') }}) as candidates
    from split
),

-- The latest folds fill the row budget first. The fold that overflows it keeps a random share of its users.
budget as (
    select
        fold_id,
        sum(candidates) as fold_rows,
        {{ whole_setting('reorder_training_rows') }} + sum(candidates)
        - sum(sum(candidates)) over (order by fold_id) as rows_left
    from labelled
    where role = 'train'
    group by fold_id
)

select labelled.fold_id, labelled.role, labelled.user_key, labelled.order_number
from labelled
left join budget on labelled.fold_id = budget.fold_id
where
    labelled.role <> 'train'
    or {{ stable_draw('labelled.user_key', 'labelled.order_number', salt='budget') }} * budget.fold_rows
    < budget.rows_left
