{# Compares two sets of distinct rows, for each fold, method and unit (a user, order, session or device).
   `predicted` has fold_id, method and the keys; `actual` has fold_id and the keys. `unit` is one of the keys.
   `methods` lists the methods, so that one that predicted nothing still misses. `by` are further keys to keep. #}
{% macro set_tally(predicted, actual, methods, unit, keys, by=[]) %}
select
    fold_id,
    method,
    {{ unit }} as unit_key,
    {%- for key in by %}
    {{ key }},
    {%- endfor %}
    cast(sum(hit) as bigint) as hits,
    cast(sum(offered) as bigint) as predicted,
    cast(sum(wanted) as bigint) as actual
from (
    select
        offers.fold_id,
        offers.method,
        {%- for key in [unit] + by %}
        offers.{{ key }},
        {%- endfor %}
        case when truth.fold_id is null then 0 else 1 end as hit,
        1 as offered,
        0 as wanted
    from {{ predicted }} as offers
    left join {{ actual }} as truth
        on offers.fold_id = truth.fold_id
        {%- for key in keys %} and offers.{{ key }} is not distinct from truth.{{ key }}{% endfor %}

    union all

    select truth.fold_id, names.method, {% for key in [unit] + by %}truth.{{ key }}, {% endfor %}0, 0, 1
    from {{ actual }} as truth
    cross join {{ methods }} as names
) as compared
group by fold_id, method, {{ ([unit] + by) | join(', ') }}
{% endmacro %}


{# The tally columns that make the score F1 over all units together. #}
{% macro pooled_f1() -%}
    'all' as part,
    cast(1 as double) as weight,
    cast(2 * hits as double) as numerator,
    cast(predicted + actual as double) as denominator
{%- endmacro %}


{# The one definition of a score: over the parts that have a denominator, the weighted mean of
   sum(numerator) / sum(denominator). One row for each value of the columns `by`. #}
{% macro summarise(tallies, by) %}
select
    {{ by | join(', ') }},
    round(sum(weight * numerator / nullif(denominator, 0)) / sum(case when denominator > 0 then weight end), 9) as score,
    {{ ratio('sum(hits)', 'sum(predicted)') }} as precision,
    {{ ratio('sum(hits)', 'sum(actual)') }} as recall,
    cast(sum(hits) as bigint) as hits,
    cast(sum(predicted) as bigint) as predicted,
    cast(sum(actual) as bigint) as actual
from (
    select
        {{ by | join(', ') }},
        max(weight) as weight,
        sum(hits) as hits,
        sum(predicted) as predicted,
        sum(actual) as actual,
        {{ exact_sum('numerator') }} as numerator,
        {{ exact_sum('denominator') }} as denominator
    from {{ tallies }}
    group by {{ (by + ['part']) | unique | join(', ') }}
) as parts
group by {{ by | join(', ') }}
{% endmacro %}


{# The task's tallies, with each fold's role. They are the macro <task>_tallies, or else a model. #}
{% macro role_tallies(task) -%}
    {%- set query = nextbuy.get(task ~ '_tallies') -%}
    (
        select folds.role, tallies.*
        from {% if query %}({{ query() }}){% else %}{{ ref('int_' ~ task ~ '__tallies') }}{% endif %} as tallies
        inner join {{ ref(task ~ '_folds') }} as folds on tallies.fold_id = folds.fold_id
    ) as role_tallies
{%- endmacro %}


{# Operation behind `nextbuy score`: judges the loaded submission by the loaded truth, into the tables `score` and
   `parts`. A task whose answer is no set has a macro <task>_score_files for that. #}
{% macro score_files(task) %}
    {% set own = nextbuy.get(task ~ '_score_files') %}
    {% call statement(auto_begin=false) %}{{ own() if own else score_sets(task) }}{% endcall %}
{% endmacro %}


{# The statements of `score_files`, by the macro <task>_tally. #}
{% macro score_sets(task) %}
    create table tallies as
    with predicted as (select distinct 0 as fold_id, 'submission' as method, * from main_raw.submission),
    actual as (select distinct 0 as fold_id, * from main_raw.truth),
    methods as (select 'submission' as method)
    select * from ({{ context[task ~ '_tally']('predicted', 'actual', 'methods') }});

    create table score as {{ summarise('tallies', ['method']) }};
    create table parts as {{ summarise('tallies', ['part']) }};
{% endmacro %}
