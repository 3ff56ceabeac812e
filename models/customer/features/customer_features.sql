-- One row per fold and customer who has bought before its cutoff.
-- The live fold may have twice the history of a train fold, so counts and sums reach the model only as `relative_*`:
-- a logarithm, less its mean over the customers at that cutoff.
{% set horizon = whole_setting('customer_horizon') %}
{% set relative = {
    'chance': 'rule_probability / (1 - rule_probability)',
    'orders': 'orders',
    'age': 'days_since_first_order',
    'idleness': 'days_since_order',
    'recent_orders': 'recent_orders + 0.01',
    'recent_spend': 'recent_spend + 0.01 * rule_order_spend',
    'order_spend': 'coalesce(spend / nullif(priced_orders, 0), rule_order_spend) + 0.01 * rule_order_spend',
    'order_units': 'units / orders + 0.01',
    'order_lines': 'lines / orders',
    'visits': 'latest_visits + 0.1',
} %}

with histories as (select * from {{ ref('int_customer__histories') }}),

lifetimes as (select * from {{ ref('int_customer__lifetimes') }}),

folds as (select * from {{ ref('customer_folds') }}),

user_days as (select * from {{ ref('int_log__user_days') }}),

-- BG/NBD: a customer buys at a rate of their own, and may quit for good after each repeat order.
-- Gamma-Gamma: their mean order, drawn towards the shop's where they have few.
beliefs as (
    select
        histories.*,
        histories.days_since_first_order - histories.days_since_order as span,
        lifetimes.rate_shape + histories.orders - 1 as shape,
        lifetimes.rate_days + histories.days_since_first_order as exposure,
        lifetimes.quit_a / (lifetimes.quit_a + lifetimes.quit_b + histories.orders - 1) as quit_chance,
        case when histories.orders > 1 then lifetimes.quit_a / (lifetimes.quit_b + histories.orders - 2) end
            as quit_odds,
        lifetimes.spend_p * (lifetimes.spend_gamma + coalesce(histories.spend, 0))
        / (lifetimes.spend_p * histories.priced_orders + lifetimes.spend_q - 1) as rule_order_spend
    from histories
    inner join lifetimes on histories.cutoff_day = lifetimes.cutoff_day
),

survival as (
    select
        *,
        1 / (1 + coalesce(quit_odds, 0) * exp(least(30, shape * ln(exposure / (exposure - days_since_order))))) as alive
    from beliefs
),

-- The exact number of orders needs a hypergeometric function. The customer's mean chance to quit stands in for its
-- distribution, which gives a percent or two less.
forecasts as (
    select
        *,
        greatest(0.0001, least(0.9999, alive * (1 - power(1 + {{ horizon }} / exposure, -shape)))) as rule_probability,
        greatest(0.0001, alive * (1 - power(1 + quit_chance * {{ horizon }} / exposure, -shape)) / quit_chance)
            as rule_orders
    from survival
),

usual as (
    select
        cutoff_day,
        {% for name, value in relative.items() %}
            {{ exact_sum('ln(' ~ value ~ ')') }} / count(*) as usual_{{ name }},
        {% endfor %}
        coalesce(
            {{ ratio(exact_sum('span / nullif(orders - 1, 0)'), 'count(case when orders > 1 then 1 end)') }},
            {{ horizon }}
        ) as shop_gap
    from forecasts
    group by cutoff_day
),

compared as (
    select
        forecasts.*,
        {% for name, value in relative.items() %}
            round(ln({{ value }}) - usual.usual_{{ name }}, 6) as relative_{{ name }},
        {% endfor %}
        -- The shop's usual gap counts as one of the customer's own, which gives a rhythm to those with one order.
        (span + usual.shop_gap) / orders as usual_gap
    from forecasts
    inner join usual on forecasts.cutoff_day = usual.cutoff_day
),

labels as (
    select
        folds.fold_id,
        user_days.user_key,
        cast(count(*) as int) as bought_days,
        {{ amount_sum('user_days.revenue') }} as bought_for
    from user_days
    inner join folds on user_days.day between folds.cutoff_day and folds.last_day
    where user_days.buys > 0 and folds.role != 'predict'
    group by folds.fold_id, user_days.user_key
)

select
    folds.fold_id,
    folds.role,
    {{ id_of('compared.user_key') }} as user_id,
    compared.user_key,
    {{ stable_draw('compared.user_key', 'folds.fold_id', salt='sample') }} as draw,
    case when folds.role != 'predict' then least(1, coalesce(labels.bought_days, 0)) end as label_buy,
    case when folds.role != 'predict' then coalesce(labels.bought_days, 0) end as label_orders,
    case when folds.role != 'predict' and rule_order_spend > 0 then coalesce(labels.bought_for, 0) end as label_spend,

    -- For the rules and for analysts.
    orders as past_orders,
    spend as past_spend,
    days_since_first_order as past_days,
    last_period_orders as past_period_orders,
    case when rule_order_spend > 0 then coalesce(last_period_spend, 0) end as past_period_spend,
    recent_orders as past_recent_orders,
    rule_probability,
    greatest(rule_orders, rule_probability) as rule_orders,
    greatest(rule_orders, rule_probability) * rule_order_spend as rule_spend,

    {% for name in relative %}
        cast(relative_{{ name }} as float) as relative_{{ name }},
    {% endfor %}
    days_since_order,
    cast(alive as float) as alive,
    cast(days_since_order / usual_gap as float) as overdue,
    cast((span / nullif(orders - 1, 0) - days_since_order) / {{ horizon }} as float) as horizons_until_due,
    cast(days_since_order / last_gap as float) as idle_over_last_gap,
    cast(case when orders > 2 then squared_gaps * (orders - 1) / span / span - 1 end as float) as irregularity,
    cast(latest_orders / (recent_orders + 0.01) as float) as order_trend,
    cast({{ ratio('largest_spend * priced_orders', 'spend') }} as float) as largest_over_mean_spend,
    case when days_since_first_order > 364 then year_ago_orders end as year_ago_orders,
    days_since_visit,
    cast(latest_views as float) as latest_views,
    cast(latest_carts as float) as latest_carts,
    {% for feature in features_of('customer') %}
        {{ feature.name }}__user,
    {% endfor %}

    -- Each target starts from the rule. The terms after those serve all three.
    cast(0.6 * ln(rule_probability / (1 - rule_probability)) as float) as prior_buy,
    cast(0.7 * ln(rule_orders) as float) as prior_orders,
    cast(0.7 * ln(rule_orders) as float) as prior_spend_orders,
    cast(0.8 * ln(rule_order_spend) as float) as prior_spend_per_order,
    cast(0.25 * relative_orders as float) as prior_frequency,
    cast(0.25 * relative_age as float) as prior_age,
    cast(0.15 * relative_recent_orders as float) as prior_recent_frequency,
    cast(0.15 * relative_order_spend as float) as prior_order_spend,
    cast(0.15 * relative_order_units as float) as prior_order_units,
    cast(0.1 * relative_order_lines as float) as prior_order_lines,
    cast(0.2 * relative_visits as float) as prior_visits
from compared
inner join folds
    on
        compared.cutoff_day = folds.cutoff_day
        and compared.place >= folds.share_from and compared.place < folds.share_to
left join labels on folds.fold_id = labels.fold_id and compared.user_key = labels.user_key
{{ join_ids('customer', 'compared.user_key') }}
