-- One row per method, fold and customer. Only `model` and `bg_nbd` give probabilities; the other rules rank.
{% set horizon = whole_setting('customer_horizon') %}

with features as (select * from {{ ref('customer_features') }} where role != 'train'),

scores as (select * from {{ ref('customer_scores') }} where score_buy is not null),

folds as (select * from {{ ref('customer_folds') }}),

calendar as (select * from {{ ref('stg_log__calendar') }}),

scored as (
    select
        features.fold_id,
        features.role,
        features.user_id,
        features.user_key,
        features.rule_probability,
        features.rule_orders,
        features.rule_spend,
        greatest(0.0001, least(0.9999, cast(scores.score_buy as double))) as probability,
        coalesce(cast(scores.score_orders as double), features.rule_orders) as orders,
        case
            when features.rule_spend is not null then coalesce(cast(scores.score_spend as double), features.rule_spend)
        end as spend
    from features
    inner join scores on features.fold_id = scores.fold_id and features.user_key = scores.user_key
),

totals as (
    select
        fold_id,
        {{ exact_sum('probability') }} / count(*) as rate,
        {{ exact_sum('rule_probability') }} / count(*) as rule_rate,
        {{ exact_sum('probability * (1 - probability)') }} / count(*) as spread,
        {{ ratio(exact_sum('rule_orders'), exact_sum('orders')) }} as orders_ratio,
        {{ ratio('nullif(' ~ amount_sum('rule_spend') ~ ', 0)', amount_sum('spend')) }} as spend_ratio
    from scored
    group by fold_id
),

-- A model that has seen one or two periods takes their season for normal. So it says who buys, and BG/NBD, which
-- has seen the whole history, says how many: fully on a short log, half after six periods, and less from there on.
gaps as (
    select
        totals.*,
        -- The change in everyone's log-odds that brings the mean probability to the rule's, to first order.
        ln(rule_rate / (1 - rule_rate) * (1 - rate) / rate) * rate * (1 - rate) / spread as odds_gap,
        1 / (1 + power(greatest(0, (folds.cutoff_day - calendar.first_day) / {{ horizon }} - 1) / 6, 2)) as pull
    from totals
    inner join folds on totals.fold_id = folds.fold_id
    cross join calendar
),

-- No season explains a gap of more than 0.5, in logarithms. The rest is the rule's own error.
shifts as (
    select
        fold_id,
        exp(pull * greatest(-0.5, least(0.5, odds_gap))) as odds_factor,
        exp(pull * greatest(-0.5, least(0.5, ln(orders_ratio)))) as orders_factor,
        exp(pull * greatest(-0.5, least(0.5, ln(coalesce(spend_ratio, 1))))) as spend_factor
    from gaps
),

forecasts as (
    select
        scored.fold_id,
        scored.role,
        'model' as method,
        scored.user_id,
        scored.user_key,
        scored.probability * shifts.odds_factor / (1 + scored.probability * (shifts.odds_factor - 1)) as probability,
        scored.orders * shifts.orders_factor as orders,
        scored.spend * shifts.spend_factor as spend
    from scored
    inner join shifts on scored.fold_id = shifts.fold_id

    union all

    select fold_id, role, 'bg_nbd', user_id, user_key, rule_probability, rule_orders, rule_spend from features
)

select
    fold_id,
    role,
    method,
    user_id,
    round(probability, 6) as score,
    round(probability, 6) as buy_probability,
    round(greatest(orders, probability), 6) as expected_orders,
    round(spend, 4) as expected_spend,
    user_key
from forecasts

union all

select fold_id, role, 'recency', user_id, -days_since_order, null, null, null, user_key
from features
where role != 'predict'

union all

select fold_id, role, 'recent_frequency', user_id, past_recent_orders, null, null, null, user_key
from features
where role != 'predict'

union all

select
    fold_id, role, 'last_period', user_id, coalesce(past_period_spend, past_period_orders), null,
    past_period_orders, past_period_spend, user_key
from features
where role != 'predict'
