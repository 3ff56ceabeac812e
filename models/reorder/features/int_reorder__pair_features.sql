-- One row per fold, user and product bought before the target order. Each column is a feature, the keys apart.
{{ partition_by('user_key', of='int_reorder__history', fan_out='3 * basket_size') }}

with history as (select * from {{ ref('int_reorder__history') }}),

lines as (select * from {{ ref('stg_reorder__lines') }}),

pairs as (
    select
        history.fold_id,
        history.user_key,
        lines.item_key,
        cast(count(*) as int) as pair_orders,
        {% for orders in [3, 5, 10] %}
            cast(count(case when history.orders_ago <= {{ orders }} then 1 end) as int)
                as pair_orders_in_last_{{ orders }},
        {% endfor %}
        cast(sum(history.fast_weight) / 2e6 as float) as pair_fast_decay,
        cast(sum(history.slow_weight) / max(history.slow_total) as float) as pair_slow_decay,
        cast(sum(history.day_weight) / max(history.day_total) as float) as pair_day_decay,
        min(history.orders_ago) - 1 as pair_orders_since,
        max(history.orders_ago) - 1 as pair_orders_since_first,
        case
            when min(history.orders_ago) > 1 then 1 - min(history.orders_ago)
            else min(case when lines.cycle_orders is distinct from 1 then history.orders_ago end)
        end as pair_streak,
        min(history.days_ago) as pair_days_since,
        max(history.days_ago) as pair_days_since_first,
        cast(avg(lines.cycle_days) as float) as pair_cycle_mean,
        max(lines.cycle_days) as pair_cycle_max,
        cast(sum(lines.cart_position) as int) as pair_position_sum,
        cast(avg(history.basket_size) as float) as pair_basket_mean,
        cast(avg(cast(history.is_same_weekday as int)) as float) as pair_same_weekday_share
    from lines
    inner join history on lines.user_key = history.user_key and lines.order_number = history.order_number
    group by history.fold_id, history.user_key, lines.item_key
)

select
    pairs.*,
    cast(row_number() over (
        partition by pairs.fold_id, pairs.user_key order by pairs.pair_orders desc, pairs.item_key asc
    ) as int) as pair_favourite_rank,
    cast(row_number() over (
        partition by pairs.fold_id, pairs.user_key order by pairs.pair_slow_decay desc, pairs.item_key asc
    ) as int) as pair_recent_rank
from pairs
