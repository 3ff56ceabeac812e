{# Model: each method's score on 400 resamples of the units; resample 0 is the data as it is.
   Units are pooled into 256 buckets, and each resample takes a bucket a Poisson(1) number of times.
   The draws are the same for every method and run, so differences between them are paired. #}
{% macro resampled_scores(task) %}
{{ config(tags=['backtest']) }}
{%- set counts = ['hits', 'predicted', 'actual', 'numerator', 'denominator'] %}

with buckets as (
    select
        role,
        method,
        part,
        {{ resample_bucket('unit_key') }} as bucket,
        {%- for count in counts %}
        {{ exact_sum(count) }} as {{ count }},
        {%- endfor %}
        max(weight) as weight
    from {{ role_tallies(task) }}
    group by 1, 2, 3, 4
),

copies as ({{ resample_copies() }}),

resampled as (
    select
        buckets.role,
        buckets.method,
        buckets.part,
        buckets.weight,
        {%- for count in counts %}
        buckets.{{ count }} * copies.times as {{ count }},
        {%- endfor %}
        copies.resample
    from buckets
    inner join copies on buckets.bucket = copies.bucket and copies.times > 0
)

{{ summarise('resampled', ['role', 'method', 'resample']) }}
{% endmacro %}


{# The bucket of a unit. #}
{% macro resample_bucket(key) -%}
    cast(floor({{ stable_draw(key, salt='bucket') }} * 256) as int)
{%- endmacro %}


{# One row per resample and bucket: how many `times` the resample takes the bucket. #}
{% macro resample_copies() %}
select
    resample,
    bucket,
    case
        when resample = 0 then 1
        {%- for share in [0.3679, 0.7358, 0.9197, 0.9810, 0.9963] %}
        when draw < {{ share }} then {{ loop.index0 }}
        {%- endfor %}
        else 5
    end as times
from (
    select
        resamples.n as resample,
        all_buckets.n as bucket,
        {{ stable_draw('resamples.n', 'all_buckets.n', salt='resample') }} as draw
    from {{ numbers(401) }} as resamples
    cross join {{ numbers(256) }} as all_buckets
) as draws
{% endmacro %}


{# The two ends of a 95% interval over resamples, as <name>_low and <name>_high. #}
{% macro interval_of(value, name) -%}
    percentile_cont(0.025) within group (order by {{ value }}) as {{ name }}_low,
    percentile_cont(0.975) within group (order by {{ value }}) as {{ name }}_high
{%- endmacro %}


{# Model: the method that makes the submission, and the best rule, both by the validate folds.
   On a small log some rule often leads by luck, so the model gives way only to a method that beats it in
   nine resamples of ten. `fallback` is SQL for the method to use where nothing could be validated.
   `among` lists the methods that may submit, if not all may. #}
{% macro method_choice(task, fallback, among=none) %}
{{ config(tags=['learned']) }}

with scores as (select * from {{ ref('int_' ~ task ~ '__resamples') }} where role = 'validate' and actual > 0),

standings as (
    select
        scores.method,
        max(case when scores.resample = 0 then scores.score end) as score,
        avg(case when scores.score <= model.score then 0 else 1 end) as ahead_of_model
    from scores
    left join scores as model on scores.resample = model.resample and model.method = 'model'
    group by scores.method
)

select
    coalesce(
        (
            select method from standings
            where (method = 'model' or ahead_of_model >= 0.9) and score > 0
                {%- if among %} and method in ('{{ among | join("', '") }}'){% endif %}
            order by score desc, method limit 1
        ),
        {{ fallback }}
    ) as method,
    (select method from standings where method not like 'model%' order by score desc, method limit 1) as best_rule
{% endmacro %}


{# Model: every method on the validate and the test folds. `variant` names the task's mode, if it has several. #}
{% macro scoreboard(task, metric, variant='') %}
{{ config(tags=['backtest']) }}

with scores as (select * from {{ ref('int_' ~ task ~ '__resamples') }}),

choice as (select * from {{ ref('int_' ~ task ~ '__choice') }}),

scarcest as (
    select role, min(labels) as labels
    from (select role, method, part, sum(actual) as labels from {{ role_tallies(task) }} group by 1, 2, 3) as parts
    where labels > 0
    group by role
),

gains as (
    select
        scores.*,
        scores.score - best.score as gain
    from scores
    cross join choice
    left join scores as best
        on scores.role = best.role and scores.resample = best.resample and choice.best_rule = best.method
),

intervals as (
    select
        role,
        method,
        {{ interval_of('score', 'score') }},
        {{ interval_of('gain', 'gain') }}
    from gains
    where resample > 0
    group by role, method
)

select
    gains.role,
    gains.method,
    '{{ metric }}' as metric,
    nullif('{{ variant }}', '') as mode,
    gains.score,
    intervals.score_low,
    intervals.score_high,
    gains.gain,
    intervals.gain_low,
    intervals.gain_high,
    gains.precision,
    gains.recall,
    gains.hits,
    gains.predicted,
    gains.actual,
    gains.method = choice.method as chosen,
    coalesce(gains.method = choice.best_rule, false) as best_rule,
    coalesce(scarcest.labels >= 100, false) as reliable,
    {{ is_simulated(task) }} as simulated
from gains
cross join choice
left join scarcest on gains.role = scarcest.role
left join intervals on gains.role = intervals.role and gains.method = intervals.method
where gains.resample = 0
{% endmacro %}


{# Model: every method's score by fold, by segment and by part of the metric. #}
{% macro score_breakdown(task) %}
{{ config(tags=['backtest']) }}

with sliced as (
    {%- for dimension, column in [('fold', 'fold_id'), ('segment', 'segment'), ('part', 'part')] %}
    select '{{ dimension }}' as dimension, cast({{ column }} as string) as slice, *
    from {{ role_tallies(task) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

scores as ({{ summarise('sliced', ['role', 'dimension', 'slice', 'method']) }})

select
    *,
    {{ is_simulated(task) }} as simulated
from scores
{% endmacro %}
