{# Each prediction of the validate and test folds, beside what the customer then did. #}
{% macro customer_backtest() %}
select
    predictions.*,
    features.label_buy as bought,
    features.label_spend as spend
from {{ ref('customer_predictions') }} as predictions
inner join {{ ref('customer_features') }} as features
    on predictions.fold_id = features.fold_id and predictions.user_key = features.user_key
where predictions.role != 'predict' and features.role in ('validate', 'test')
{% endmacro %}


{# AUC, by customer. `judged` has fold_id, method, user_key, score and bought (0 or 1).
   A buyer's placement is the share of the others who score lower, and the reverse; either mean is the AUC. Twice a
   placement less the AUC keeps that mean, and makes a resample of customers vary as its own AUC would (DeLong, 1988).
   Hits and predicted count the top tenth. #}
{% macro customer_tally(judged) %}
select
    fold_id,
    method,
    user_key as unit_key,
    case when bought = 1 then 'buyers' else 'others' end as part,
    cast(1 as double) as weight,
    in_top_tenth * bought as hits,
    in_top_tenth as predicted,
    bought as actual,
    2 * placement - {{ exact_sum('placement', over='over alike') }} / (count(*) over alike) as numerator,
    case when placement is null then 0 else 1 end as denominator
from (
    select
        fold_id,
        method,
        user_key,
        bought,
        {{ in_top_tenth('score', 'fold_id') }} as in_top_tenth,
        case
            when bought = 1
                then {{ ratio('2 * (sum(1 - bought) over upto) - (sum(1 - bought) over tied)', '2 * (sum(1 - bought) over whole)') }}
            else 1 - {{ ratio('2 * (sum(bought) over upto) - (sum(bought) over tied)', '2 * (sum(bought) over whole)') }}
        end as placement
    from {{ judged }}
    window
        whole as (partition by fold_id, method),
        upto as (partition by fold_id, method order by score),
        tied as (partition by fold_id, method, score)
) as placed
window alike as (partition by fold_id, method, bought)
{% endmacro %}


{# What the scoreboard adds up. #}
{% macro customer_tallies() %}
{{ customer_tally('(' ~ customer_backtest() ~ ') as judged') }}
{% endmacro %}


{# 1 for the tenth of a method's customers who are highest by `value`, else 0. #}
{% macro in_top_tenth(value, by) -%}
    case when (ntile(10) over (partition by {{ by }}, method order by {{ value }} desc nulls last, user_key)) = 1 then 1 else 0 end
{%- endmacro %}


{# How well probabilities and spend came true, for each method and value of `by`. `judged` has those, user_key,
   buy_probability, expected_spend, bought and spend. The Gini is the covariance of spend with its predicted rank, over
   that with its true rank; ties share their mean rank. #}
{% macro customer_measures(judged, by) %}
select
    {{ by }},
    method,
    {{ exact_sum('-ln(case when chance_given < 0.000001 then 0.000001 else chance_given end)') }} / count(*) as log_loss,
    1 - {{ ratio(exact_sum('power(1 - chance_given, 2)') ~ ' * count(*)', 'sum(bought) * sum(1 - bought)') }} as brier_skill,
    {{ exact_sum('buy_probability') }} as expected_buyers,
    case
        when count(expected_spend) > 0
            then {{ ratio(amount_sum('spend * predicted_rank'), amount_sum('spend * true_rank')) }}
    end as spend_gini,
    {{ ratio(amount_sum('spend * in_top_tenth'), amount_sum('spend')) }} as top_tenth_spend_share,
    {{ amount_sum('expected_spend') }} as expected_spend,
    {{ amount_sum('spend') }} as actual_spend
from (
    select
        *,
        case when bought = 1 then buy_probability else 1 - buy_probability end as chance_given,
        {{ in_top_tenth('coalesce(expected_spend, score)', by) }} as in_top_tenth,
        {%- for name, value in {'predicted_rank': 'coalesce(expected_spend, 0)', 'true_rank': 'spend'}.items() %}
        100 * (
            2 * (rank() over (partition by {{ by }}, method order by {{ value }}))
            + (count(*) over (partition by {{ by }}, method, {{ value }})) - (count(*) over whole) - 2
        ) / (count(*) over whole) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ judged }}
    window whole as (partition by {{ by }}, method)
) as ranked
group by {{ by }}, method
{% endmacro %}


{# For `nextbuy score`. The truth names the customers, and one that the submission lacks is given no chance. #}
{% macro customer_score_files() %}
    {% set faults %}
        {% for file in ['submission', 'truth'] %}
            select 'The {{ file }} has a customer twice, with different values.'
            from (select distinct * from main_raw.{{ file }}) having count(*) > count(distinct user_key)
            union all
        {% endfor %}
        select 'The submission has a buy_probability that is not between 0 and 1.'
        from main_raw.submission where buy_probability not between 0 and 1
        union all
        select 'The truth must say 1 or 0 of each customer: bought or not. Give the submission first, then the truth.'
        from main_raw.truth where buy_probability not in (0, 1)
        order by 1 limit 1
    {% endset %}
    {% for fault in run_query(faults) %}{{ refuse(fault[0]) }}{% endfor %}

    create table judged as
    select distinct
        0 as fold_id,
        'submission' as method,
        truth.user_key,
        coalesce(submission.buy_probability, 0) as score,
        coalesce(submission.buy_probability, 0) as buy_probability,
        submission.expected_spend,
        cast(truth.buy_probability as int) as bought,
        case when count(truth.expected_spend) over () > 0 then coalesce(truth.expected_spend, 0) end as spend
    from main_raw.truth as truth
    left join main_raw.submission as submission on truth.user_key = submission.user_key;

    create table tallies as {{ customer_tally('judged') }};
    create table measures as {{ customer_measures('judged', 'fold_id') }};
    create table score as
    select * exclude (fold_id) from ({{ summarise('tallies', ['method']) }}) inner join measures using (method);
    create table parts as
    select part, measure as score, actual from score unpivot (measure for part in (log_loss, brier_skill, spend_gini));
{% endmacro %}


{# For `nextbuy check`: the statements that remove what a fold may not see. #}
{% macro customer_hide(fold_id) %}
    {{ hide_log_from_cutoff('customer', fold_id) }}
{% endmacro %}


{# Post-hook of customer_folds. #}
{% macro refuse_without_customers(folds) %}
    {% set refusals %}
        (
            select 'The log has no purchases, so it has no customers to predict for. If it should have, map them with '
                || '--behavior buy=VALUE.' as refusal
            from {{ folds }} where role = 'predict' and customers = 0
        ) as refusals
    {% endset %}
    {{ nextbuy.refuse_on(refusals) }}
{% endmacro %}
