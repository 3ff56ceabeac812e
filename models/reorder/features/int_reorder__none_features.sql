-- One row per fold and user, for the model of None: will the order hold no reorder at all?
with features as (
    select * from {{ ref('reorder_features') }}
    where not is_new
),

users as (select * from {{ ref('int_reorder__user_features') }}),

answers as (select * from {{ ref('int_reorder__answers') }}),

orders as (
    select
        features.fold_id,
        features.role,
        features.user_key,
        {{ stable_draw('features.user_key', 'features.order_number', salt='sample') }} as draw,
        case when features.role <> 'predict' then cast(answers.user_key is not null as int) end as label,
        -- The log of the chance that every candidate is passed over, were their recent shares independent chances.
        {{ exact_sum(
            'ln(0.98 - 0.6 * pair_slow_decay - 0.15 * pair_fast_decay - 0.2 * pair_day_decay)'
        ) }} as order_log_no_reorder,
        max(features.pair_slow_decay) as best_slow_decay,
        max(features.pair_fast_decay) as best_fast_decay,
        max(features.pair_streak) as best_streak,
        max(features.pair_orders_per_chance) as best_orders_per_chance,
        max(features.product_next_order_chance) as best_next_order_chance,
        {{ exact_sum('features.product_reorder_chance') }} / count(*) as mean_reorder_chance
    from features
    left join answers
        on features.fold_id = answers.fold_id and features.user_key = answers.user_key and answers.item_key is null
    group by features.fold_id, features.role, features.user_key, features.order_number, answers.user_key
)

select *  -- noqa: RF02
from orders
inner join users using (fold_id, user_key)
