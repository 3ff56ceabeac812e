{#
    Lets `nextbuy predict` keep the days of a table that have not changed, and build only those that follow.

        {{ keep_days('stg_purchase__days') }}
        select ..., day from events where {{ in_new_days('events.day') }}

    `digests` names a model of `day` and `digest`. A day's rows may depend on nothing that its digest does not cover.
    Every other build, and every build on Spark, makes the whole table.
#}
{% macro keep_days(digests) -%}
    {#- For the graph alone, so that a unit test need not supply it. -#}
    {%- if not execute %}{% do ref(digests) %}{% endif -%}
    {%- do config(materialized=stepwise(), meta={'digests': digests}, tags=['kept_days']) -%}
{%- endmacro %}


{# The filter for the days to build. Outside a build it keeps every row. #}
{% macro in_new_days(column) -%}
    {{ between_variables(column, 'first_new_day', 'last_new_day') }}
{%- endmacro %}


{# An aggregate that changes with any value of these columns, whatever the order of the rows. #}
{% macro checksum(columns) %}{{ return(adapter.dispatch('checksum', 'nextbuy')(columns)) }}{% endmacro %}

{% macro default__checksum(columns) %}cast(sum(abs(cast(hash({{ columns }}) as bigint))) as bigint){% endmacro %}

{% macro duckdb__checksum(columns) %}cast(sum(cast(hash({{ columns }}) >> 33 as int)) as bigint){% endmacro %}


{# Each day's digest, the task's SQL included, as {'16430': '3fa2c1d0'}. #}
{% macro day_digests(digests) %}
    {% set found, code = {}, nextbuy.sql_hash(model.fqn[1]) %}
    {% for day, digest in run_query('select day, digest from ' ~ ref(digests) ~ ' order by day') %}
        {% do found.update({day | string: local_md5(digest ~ code)[:12]}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The digests are kept as the comment of the column `day`, so that they go when the table goes. #}
{% macro record_days(relation, wanted) %}
    {% do run_query('comment on column ' ~ relation ~ '.day is ' ~ nextbuy.text_literal(tojson(wanted))) %}
{% endmacro %}


{# The first day from which the stored table differs from the `wanted` digests; none if no day can be kept. #}
{% macro first_new_day(relation, wanted) %}
    {% set comments = run_query(
        'select comment from duckdb_columns() where database_name = current_database() and column_name = \'day\''
        ~ ' and schema_name = ' ~ nextbuy.text_literal(relation.schema)
        ~ ' and table_name = ' ~ nextbuy.text_literal(relation.identifier)
    ).columns[0].values() %}
    {% set stored = fromjson(comments | select | first | default('{}'), {}) %}
    {% set days = (stored | list + wanted | list) | map('int') | sort %}
    {% for day in days if stored.get(day | string) != wanted.get(day | string) %}
        {{ return(day if day > days[0] else none) }}
    {% endfor %}
    {{ return(days[-1] + 1 if days else none) }}
{% endmacro %}
