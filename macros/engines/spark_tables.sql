{# A Python model returns a Spark data frame, which is saved as Parquet. dbt-spark's own code assumes Databricks. #}
{% macro spark__create_table_as(temporary, relation, compiled_code, language='sql') -%}
{%- if language == 'python' -%}
{{ compiled_code }}
model(dbtObj(spark.table), spark).write.format("parquet").saveAsTable("{{ relation }}")
{%- else -%}
{{ dbt.spark__create_table_as(temporary, relation, compiled_code, language) }}
{%- endif -%}
{%- endmacro %}


{# Configures an incremental model whose new rows replace the old ones that have the same key. #}
{% macro replace_by_key(key) %}
    {% if target.type == 'spark' %}
        {{ config(materialized='rewritten', unique_key=key) }}
    {% else %}
        {{ config(incremental_strategy='delete+insert', unique_key=key) }}
    {% endif %}
{% endmacro %}


{# `delete+insert` for Parquet tables, from which Spark cannot delete: the table is written again. #}
{% materialization rewritten, adapter='spark' %}
    {% set target_relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set added = make_intermediate_relation(target_relation, '__added') %}
    {% set merged = make_intermediate_relation(target_relation, '__merged') %}

    {{ run_hooks(pre_hooks) }}
    {% for relation in [added, merged] if existing %}{% do adapter.drop_relation(relation) %}{% endfor %}
    {% call statement('main') %}{{ create_table_as(false, added if existing else target_relation, sql) }}{% endcall %}
    {% if existing %}
        {% do process_schema_changes(config.get('on_schema_change'), added, existing) %}
        {% set columns = adapter.get_columns_in_relation(added) | map(attribute='quoted') | join(', ') %}
        {% call statement('keep') %}
            create table {{ merged }} using parquet as
            select * from {{ target_relation }} as earlier
            anti join {{ added }} as added on
                {% for key in config.get('unique_key') %}{{ 'and' if not loop.first }} earlier.{{ key }} <=> added.{{ key }} {% endfor %}
        {% endcall %}
        {% call statement('add') %}insert into {{ merged }} ({{ columns }}) select {{ columns }} from {{ added }}{% endcall %}
        {% call statement('swap') %}insert overwrite {{ target_relation }} by name select * from {{ merged }}{% endcall %}
        {% for relation in [added, merged] %}{% do adapter.drop_relation(relation) %}{% endfor %}
    {% endif %}
    {{ run_hooks(post_hooks) }}

    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}
