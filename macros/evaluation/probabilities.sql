{# Model body: F1 at every threshold, in steps of 0.001. `scored` has role, score and label (0 or 1);
   `actuals` has role and actual, which also counts the positives that no candidate reaches. #}
{% macro f1_curve(task, scored, actuals) %}
{{ config(tags=['backtest']) }}
select
    steps.role,
    cast(steps.step as double) / 1000 as threshold,
    steps.predicted,
    steps.hits,
    steps.expected_hits,
    cast(totals.actual as bigint) as actual,
    {{ ratio('2 * steps.hits', 'steps.predicted + totals.actual') }} as score,
    {{ is_simulated(task) }} as simulated
from (
    select
        role,
        step,
        cast(sum(offered) over downwards as bigint) as predicted,
        cast(sum(hit) over downwards as bigint) as hits,
        {{ exact_sum('expected', over='over downwards') }} as expected_hits
    from (
        select
            role,
            {{ score_step('score') }} as step,
            count(*) as offered,
            sum(label) as hit,
            {{ exact_sum('score') }} as expected
        from {{ scored }}
        group by 1, 2
    ) as stepped
    window downwards as (partition by role order by step desc)
) as steps
inner join {{ actuals }} as totals on steps.role = totals.role
{% endmacro %}


{# A probability in thousandths. Thresholds are chosen and applied on these, so both agree exactly. #}
{% macro score_step(score) -%}
    cast(floor(cast({{ score }} as double) * 1000) as int)
{%- endmacro %}


{# Model: the step from which a probability is submitted, for the best F1 on the validate folds.
   With few hits the observed curve is mostly luck, so it is blended with the hits that the probabilities
   expect, and takes over as hits grow into the hundreds. No row where there is no model. #}
{% macro best_threshold(task) %}
{{ config(tags=['learned']) }}

with curve as (select * from {{ ref(task ~ '_curve') }} where role = 'validate'),

trust as (select {{ ratio('max(hits)', 'max(hits) + 500') }} as observed from curve)

select cast(round(curve.threshold * 1000) as int) as step
from curve
cross join trust
order by
    (trust.observed * curve.hits + (1 - trust.observed) * curve.expected_hits) / (curve.predicted + curve.actual) desc,
    curve.threshold desc
limit 1
{% endmacro %}


{# Model body: predicted against observed rates, in bands that are finer near zero. `scored` as for f1_curve. #}
{% macro calibration(task, scored) %}
{{ config(tags=['backtest']) }}
select
    role,
    cast(case
        {%- for edge in [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01] %}
        when score >= {{ edge }} then {{ edge }}
        {%- endfor %}
        else 0
    end as double) as band,
    count(*) as candidates,
    {{ exact_sum('score') }} / count(*) as predicted_rate,
    {{ ratio('sum(label)', 'count(*)') }} as observed_rate,
    {{ is_simulated(task) }} as simulated
from {{ scored }}
group by 1, 2
{% endmacro %}


{# Model: what each feature earned in the model that makes the submission. #}
{% macro importance(task) %}
{{ config(tags=['backtest']) }}

with entries as (
    select
        target,
        {{ each_of('importance') }} as entry
    from {{ ref('int_' ~ task ~ '__model') }}
    where stage = 'final'
)

select
    target,
    entry.feature as feature,
    entry.gain as gain,
    entry.share as gain_share,
    entry.splits as splits
from entries
{% endmacro %}
