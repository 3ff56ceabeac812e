-- One row per fold, user and candidate: a product that the user bought before. A new column is a new feature.
{{ partition_by('user_key', of='int_reorder__pair_features', fan_out=5, joins_as_written=true) }}

with targets as (select * from {{ ref('int_reorder__targets') }}),

pairs as (select * from {{ ref('int_reorder__pair_features') }}),

users as (select * from {{ ref('int_reorder__user_features') }}),

product_stats as (select * from {{ ref('int_reorder__product_features') }}),

products as (select * from {{ ref('int_reorder__visible_products') }}),

answers as (select * from {{ ref('int_reorder__answers') }}),

aisles as (
    select
        fold_id,
        user_key,
        aisle_key,
        department_key,
        count(*) as products,
        sum(pair_orders) as purchases,
        {{ exact_sum('pair_slow_decay') }} as slow_decay,
        min(pair_orders_since) as orders_since,
        min(pair_orders_since_first) as orders_since_new_product,
        sum(count(*)) over department as department_products,
        sum(sum(pair_orders)) over department as department_purchases
    from {{ ref('int_reorder__pair_features') }}
    group by fold_id, user_key, aisle_key, department_key
    window department as (partition by fold_id, user_key, department_key)
),

candidates as (
    select
        targets.role,
        targets.order_id,
        targets.user_id,
        products.product_id,
        case when targets.role <> 'predict' then cast(answers.item_key is not null as int) end as label,
        targets.draw,
        products.aisle_id as aisle,
        products.department_id as department,
        pairs.*,
        pairs.pair_orders - 1 as pair_reorders,
        targets.order_number - 1 - pairs.pair_orders_since as pair_last_order_number,
        cast(pairs.pair_orders / users.user_orders as float) as pair_order_share,
        cast(pairs.pair_orders / (pairs.pair_orders_since_first + 1) as float) as pair_orders_per_chance,
        cast(pairs.pair_position_sum / pairs.pair_orders as float) as pair_position_mean,
        cast(pairs.pair_position_sum / pairs.pair_orders / (pairs.pair_basket_mean + 1) as float)
            as pair_relative_position,
        targets.gap_days is not null and pairs.pair_days_since = 0 as pair_bought_same_day,
        cast(pairs.pair_days_since / (pairs.pair_cycle_mean + 1) as float) as pair_days_to_cycle,
        pairs.pair_days_since - pairs.pair_cycle_max as pair_days_over_longest_cycle,
        cast(pairs.pair_days_since / (product_stats.product_cycle_mean + 1) as float) as pair_days_to_product_cycle,
        pairs.pair_days_since - product_stats.product_cycle_max as pair_days_over_product_longest_cycle,
        cast(aisles.purchases / users.user_lines as float) as user_aisle_share,
        cast(1 - aisles.products / aisles.purchases as float) as user_aisle_reorder_rate,
        aisles.orders_since as user_aisle_orders_since,
        cast(aisles.department_purchases / users.user_lines as float) as user_department_share,
        cast(1 - aisles.department_products / aisles.department_purchases as float) as user_department_reorder_rate,
        cast({{ ratio('pairs.pair_slow_decay', 'aisles.slow_decay') }} as float) as pair_share_of_aisle,
        pairs.pair_orders_since - aisles.orders_since as pair_orders_behind_aisle,
        aisles.orders_since_new_product < pairs.pair_orders_since as pair_replaced_in_aisle
    from pairs
    inner join targets on pairs.fold_id = targets.fold_id and pairs.user_key = targets.user_key
    inner join users on pairs.fold_id = users.fold_id and pairs.user_key = users.user_key
    inner join products on pairs.fold_id = products.fold_id and pairs.item_key = products.item_key
    inner join aisles
        on
            pairs.fold_id = aisles.fold_id
            and pairs.user_key = aisles.user_key
            and pairs.aisle_key is not distinct from aisles.aisle_key
            and pairs.department_key is not distinct from aisles.department_key
    left join product_stats on pairs.fold_id = product_stats.fold_id and pairs.item_key = product_stats.item_key
    left join answers
        on pairs.fold_id = answers.fold_id and pairs.user_key = answers.user_key and pairs.item_key = answers.item_key
    where pairs.pair_recent_rank <= {{ whole_setting('reorder_max_candidates') }}
)

select *  -- noqa: RF02
from candidates
inner join users using (fold_id, user_key)
left join product_stats using (fold_id, item_key)
