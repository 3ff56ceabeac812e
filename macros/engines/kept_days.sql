{#
    Lets `nextbuy predict` keep the days of a table that have not changed, and build only those that follow.

        {{ keep_days(digests='stg_log__day_digests') }}

    The model has a column `day`. Name either `digests`, a model of `day` and `digest`, or a `parent` that keeps its days itself. A day's rows may
    depend on nothing that its digest does not cover. Every other build, and any on Spark, makes the whole table.
#}
{% macro keep_days(digests=none, parent=none) -%}
    {#- For the graph alone, so that a unit test need not supply it. -#}
    {%- if not execute %}{% do ref(digests or parent) %}{% endif -%}
    {%- do config(
        materialized=stepwise(), meta={'days': {'digests': digests, 'parent': parent}}, tags=['kept_days']
    ) -%}
{%- endmacro %}


{# An aggregate that changes with any value of these columns, whatever the order of the rows. #}
{% macro checksum(columns) %}{{ return(adapter.dispatch('checksum', 'nextbuy')(columns)) }}{% endmacro %}

{% macro default__checksum(columns) %}cast(sum(abs(cast(hash({{ columns }}) as bigint))) as bigint){% endmacro %}

{% macro duckdb__checksum(columns) %}cast(sum(cast(hash({{ columns }}) >> 33 as int)) as bigint){% endmacro %}


{# Each day's digest, the task's SQL included, as {'16430': '3fa2c1d0'}. #}
{% macro day_digests(digests, parent) %}
    {% set days = nextbuy.recorded_days(ref(parent)).items() if parent
        else run_query('select day, digest from ' ~ ref(digests) ~ ' order by day') %}
    {% set found, code = {}, nextbuy.sql_hash(model.fqn[1]) %}
    {% for day, digest in days %}
        {% do found.update({day | string: local_md5(digest ~ code)[:12]}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The digests are kept as the comment of the column `day`, so that they go when the table goes. #}
{% macro record_days(relation, wanted) %}
    {% do run_query('comment on column ' ~ relation ~ '.day is ' ~ nextbuy.text_literal(tojson(wanted))) %}
{% endmacro %}


{# What `record_days` wrote; nothing if the table is missing or was made another way. #}
{% macro recorded_days(relation) %}
    {% set query %}
        select comment from duckdb_columns()
        where
            database_name = {{ nextbuy.text_literal(relation.database) }}
            and schema_name = {{ nextbuy.text_literal(relation.schema) }}
            and table_name = {{ nextbuy.text_literal(relation.identifier) }}
            and column_name = 'day'
    {% endset %}
    {{ return(fromjson(run_query(query).columns[0].values() | select | first | default('{}'), {})) }}
{% endmacro %}


{# The first day from which the stored table differs from the `wanted` digests; none if no day can be kept. #}
{% macro first_new_day(relation, wanted) %}
    {% set stored = nextbuy.recorded_days(relation) %}
    {% set days = (stored | list + wanted | list) | map('int') | sort %}
    {% for day in days if stored.get(day | string) != wanted.get(day | string) %}
        {{ return(day if day > days[0] else none) }}
    {% endfor %}
    {{ return(days[-1] + 1 if days else none) }}
{% endmacro %}
