{#
    The columns named with --feature, as features of an event log's candidates. A task supplies
    int_<task>__named_history: one row per fold and event that the fold may see, with `moment`, which sorts a user's or
    an item's events, `is_hit`, and the named columns. Nothing else is read of the log, so nothing later can get in.
#}

{# The named features of these inputs, each with its `input`. #}
{% macro features_of(task, inputs=['events', 'items', 'users']) %}
    {% set found = [] %}
    {% for input in inputs %}
        {% for feature in named_features(task, input) %}{% do found.append(dict(feature, input=input)) %}{% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The features that a `user` or an `item` has only through its events: the log's, and those of the other's file. #}
{% macro tallied_features(task, side) %}
    {{ return(features_of(task, ['events', 'items' if side == 'user' else 'users'])) }}
{% endmacro %}


{# Working rows for each event or candidate. It is needed while parsing, when only the setting is known. #}
{% macro named_fan_out() %}{{ return(10 * (setting('nextbuy_features') or []) | length) }}{% endmacro %}


{# Aggregate: the last value that is not null. Of several at one moment, the highest. #}
{% macro latest_value(column) -%}
    max_by({{ column }}, (moment, {{ column }})) filter (where {{ column }} is not null)
{%- endmacro %}


{# Aggregate: a mean that does not depend on the order of the rows, for any number that the reader lets through. #}
{% macro exact_mean(column) -%}
    {{ ratio('sum(cast(' ~ column ~ ' as decimal(27, 12)))', 'count(' ~ column ~ ')') }}
{%- endmacro %}


{# Model: one row per fold, user or item, feature and value. A number has one row, with no value. #}
{% macro named_tallies(task, side, of) %}
{% set key, history = side ~ '_key', ref('int_' ~ task ~ '__named_history') %}
{{ partition_by(key, of=of, fan_out=named_fan_out()) }}

select
    fold_id,
    {{ key }},
    cast(null as string) as feature,
    cast(null as string) as value,
    cast(null as bigint) as events,
    cast(null as bigint) as hits,
    cast(null as double) as mean,
    cast(null as double) as latest
from {{ history }}
where false
{% for feature in tallied_features(task, side) %}

union all

select
    fold_id,
    {{ key }},
    '{{ feature.name }}' as feature,
    {{ 'null' if feature.is_number else feature.name }} as value,
    count(*) as events,
    count(case when is_hit then 1 end) as hits,
    {%- if feature.is_number %}
    {{ exact_mean(feature.name) }} as mean,
    {{ latest_value(feature.name) if feature.input == 'events' else 'null' }} as latest
    {%- else %}
    null as mean,
    null as latest
    {%- endif %}
from {{ history }}
where {{ feature.name }} is not null
group by fold_id, {{ key }}{{ ', ' ~ feature.name if not feature.is_number }}
{% endfor %}
{% endmacro %}
