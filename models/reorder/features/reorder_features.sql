-- One row per fold, user and candidate. A new column is a new feature. A never-bought product has no pair features.
{{ partition_by('user_key', of='int_reorder__pair_features', fan_out=8, joins_as_written=true) }}

with candidates as (select * from {{ ref('int_reorder__candidates') }}),

targets as (select * from {{ ref('int_reorder__targets') }}),

pairs as (select * from {{ ref('int_reorder__pair_features') }}),

users as (select * from {{ ref('int_reorder__user_features') }}),

aisles as (select * from {{ ref('int_reorder__aisle_features') }}),

product_stats as (select * from {{ ref('int_reorder__product_features') }}),

sales as (select * from {{ ref('int_reorder__sales_features') }}),

paid as (select * from {{ ref('int_reorder__prices_paid') }}),

price_habits as (select * from {{ ref('int_reorder__price_habits') }}),

neighbours as (select * from {{ ref('int_reorder__neighbours') }}),

named as (select * from {{ ref('int_reorder__named_features') }}),

products as (select * from {{ ref('int_reorder__visible_products') }}),

bought as (select * from {{ ref('int_reorder__bought') }}),

departments as (
    select fold_id, user_key, department_key, sum(products) as products, sum(purchases) as purchases
    from {{ ref('int_reorder__aisle_features') }}
    group by fold_id, user_key, department_key
),

offers as (
    select *  -- noqa: RF02
    from candidates
    left join pairs using (fold_id, user_key, item_key)
),

compared as (
    select
        targets.role,
        targets.order_id,
        targets.user_id,
        products.product_id,
        case when targets.role <> 'predict' then cast(bought.item_key is not null as int) end as label,
        {{ stable_draw('offers.user_key', 'targets.order_number', 'offers.item_key', salt='sample') }} as draw,
        products.aisle_id as aisle,
        products.department_id as department,
        products.aisle_key,
        products.department_key,
        offers.*,
        offers.pair_orders - 1 as pair_reorders,
        targets.order_number - 1 - offers.pair_orders_since as pair_last_order_number,
        cast(offers.pair_orders / users.user_orders as float) as pair_order_share,
        cast(offers.pair_orders / (offers.pair_orders_since_first + 1) as float) as pair_orders_per_chance,
        cast(offers.pair_position_sum / offers.pair_orders as float) as pair_position_mean,
        cast(offers.pair_position_sum / offers.pair_orders / (offers.pair_basket_mean + 1) as float)
            as pair_relative_position,
        targets.gap_days is not null and offers.pair_days_since = 0 as pair_bought_same_day,
        cast(offers.pair_days_since / (offers.pair_cycle_mean + 1) as float) as pair_days_to_cycle,
        offers.pair_days_since - offers.pair_cycle_max as pair_days_over_longest_cycle,
        cast(offers.pair_days_since / (product_stats.product_cycle_mean + 1) as float) as pair_days_to_product_cycle,
        offers.pair_days_since - product_stats.product_cycle_max as pair_days_over_product_longest_cycle,
        offers.pair_days_since - users.user_days_since_last + users.user_days_away as pair_days_before_cutoff,
        cast(coalesce(aisles.purchases, 0) / users.user_lines as float) as user_aisle_share,
        cast(1 - aisles.products / aisles.purchases as float) as user_aisle_reorder_rate,
        aisles.orders_since as user_aisle_orders_since,
        cast(coalesce(departments.purchases, 0) / users.user_lines as float) as user_department_share,
        cast(1 - departments.products / departments.purchases as float) as user_department_reorder_rate,
        cast({{ ratio('offers.pair_slow_decay', 'aisles.slow_decay') }} as float) as pair_share_of_aisle,
        offers.pair_orders_since - aisles.orders_since as pair_orders_behind_aisle,
        aisles.orders_since_new_product < offers.pair_orders_since as pair_replaced_in_aisle,
        cast(coalesce(aisles.slow_decay, 0) * sales.product_share_of_aisle as float) as pair_aisle_pull,
        cast(sales.product_price / paid.price as float) as pair_price_to_paid,
        cast(sales.product_usual_price / price_habits.user_usual_price as float) as pair_price_to_user,
        price_habits.user_usual_price,
        price_habits.user_price_to_usual,
        neighbours.affinity as pair_affinity,
        neighbours.affinity_rank as pair_affinity_rank
    from offers
    inner join targets on offers.fold_id = targets.fold_id and offers.user_key = targets.user_key
    inner join users on offers.fold_id = users.fold_id and offers.user_key = users.user_key
    inner join products on offers.fold_id = products.fold_id and offers.item_key = products.item_key
    left join aisles
        on
            offers.fold_id = aisles.fold_id
            and offers.user_key = aisles.user_key
            and products.aisle_key is not distinct from aisles.aisle_key
            and products.department_key is not distinct from aisles.department_key
    left join departments
        on
            offers.fold_id = departments.fold_id
            and offers.user_key = departments.user_key
            and products.department_key is not distinct from departments.department_key
    left join product_stats on offers.fold_id = product_stats.fold_id and offers.item_key = product_stats.item_key
    left join sales on offers.fold_id = sales.fold_id and offers.item_key = sales.item_key
    left join price_habits on offers.fold_id = price_habits.fold_id and offers.user_key = price_habits.user_key
    {% for table in ['paid', 'neighbours', 'bought'] %}
        left join {{ table }}
            on
                offers.fold_id = {{ table }}.fold_id
                and offers.user_key = {{ table }}.user_key
                and offers.item_key = {{ table }}.item_key
    {% endfor %}
)

select *  -- noqa: RF02
from compared
inner join users using (fold_id, user_key)
left join product_stats using (fold_id, item_key)
left join sales using (fold_id, item_key)
left join named using (fold_id, user_key, item_key)
