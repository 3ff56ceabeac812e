{#
    Build a model one range of a key at a time, so that memory stays bounded however large the log is.

        {{ partition_by('session_key', of='stg_session__events') }}
        select ... from events where {{ in_partition('events.session_key') }}

    No output row may depend on rows with another value of the key, and the key is never null. `fan_out` is SQL for
    the number of working rows that one row of `of` gives. Small inputs take one step. Spark partitions by itself.
#}
{% macro partition_by(key, of, fan_out=1) -%}
    {%- do ref(of) -%}
    {%- do config(
        materialized='partitioned' if target.type == 'duckdb' else 'table',
        meta={'partition': {'key': key, 'of': of, 'fan_out': fan_out}}
    ) -%}
{%- endmacro %}


{# The filter for the current step. Outside a build it keeps every row, so the compiled SQL runs as it stands. #}
{% macro in_partition(column) -%}
    {{ return(adapter.dispatch('in_partition', 'nextbuy')(column)) }}
{%- endmacro %}

{% macro default__in_partition(column) -%}
    true
{%- endmacro %}

{% macro duckdb__in_partition(column) -%}
    {{ column }} between coalesce(getvariable('first_key'), {{ -(2 ** 63) }})
    and coalesce(getvariable('last_key'), {{ 2 ** 63 - 1 }})
{%- endmacro %}


{# The first key of each step. Ranges, unlike hashes, let DuckDB skip the row groups of other steps. #}
{% macro partition_starts(key, of, fan_out) %}
    {% set given = nextbuy.setting('nextbuy_partition_rows') %}
    {% set step_rows = nextbuy.whole_number(given or 2000 * nextbuy.memory_megabytes(), 'nextbuy_partition_rows') %}
    {% set steps = run_query(
        'select coalesce(ceil(sum(' ~ fan_out ~ ') / ' ~ step_rows ~ '), 0) from ' ~ ref(of)
    )[0][0] | int %}
    {% set starts = [-(2 ** 63)] %}
    {% if steps > 1 %}
        {% set query %}
            with sampled as (select {{ key }} as key, {{ fan_out }} as work from {{ ref(of) }} using sample 50000 rows),
            stepped as (select key, ceil({{ steps }} * sum(work) over (order by key) / sum(work) over ()) as step from sampled)
            select min(key)::varchar from stepped where step > 1 group by step
        {% endset %}
        {% do starts.extend(run_query(query).columns[0].values() | map('int')) %}
    {% endif %}
    {{ return(starts | sort) }}
{% endmacro %}


{# A table that is created by the query's first step and appended to by the others. Set by `partition_by`. #}
{% materialization partitioned, adapter='duckdb' %}
    {% set target_relation = this.incorporate(type='table') %}
    {% set starts = nextbuy.partition_starts(**config.get('meta').partition) %}

    {{ drop_relation_if_exists(load_cached_relation(this)) }}
    {{ run_hooks(pre_hooks) }}
    {% for first_key in starts %}
        {% call statement('main') %}
            set variable first_key = '{{ first_key }}'::bigint;
            set variable last_key = '{{ 2 ** 63 - 1 if loop.last else loop.nextitem - 1 }}'::bigint;
            {% if loop.first %}create table {{ target_relation }} as{% else %}insert into {{ target_relation }}{% endif %} (
                {{ compiled_code }}
            );
            reset variable first_key;
            reset variable last_key;
        {% endcall %}
    {% endfor %}
    {{ run_hooks(post_hooks) }}
    {% do persist_docs(target_relation, model) %}
    {% do adapter.commit() %}

    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}
