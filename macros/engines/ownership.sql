{# The end of the comment on every table and view that nextbuy builds in DuckDB. warehouse.py has it too. #}
{% macro ownership_mark() %}{{ return('Built by nextbuy.') }}{% endmacro %}


{# dbt's `persist_docs` for this package's own nodes. The table's comment always ends in the mark, and a described
   column that the settings leave out is no cause for a warning. Every materialization calls this before it commits,
   so the build is recorded here too. #}
{% macro persist_docs(relation, model, for_relation=true, for_columns=true) %}
    {% if target.type != 'duckdb' %}
        {{ return(dbt.persist_docs(relation, model, for_relation, for_columns)) }}
    {% endif %}
    {% set statements %}
        {{ alter_relation_comment(relation, (model.description ~ ' ' ~ nextbuy.ownership_mark()) | trim) }}
        {% if for_columns and model.columns and config.persist_column_docs() %}
            {{ alter_column_comment(relation, model.columns) }}
        {% endif %}
        {{ nextbuy.record_build() }}
    {% endset %}
    {% do run_query(statements) %}
{% endmacro %}


{# Refuses to build the `selected` nodes over a table or view that nextbuy did not make. #}
{% macro refuse_to_replace_others(nodes, selected) %}
    {% do nextbuy.mark_earlier_build(nodes) %}
    {% set others = nextbuy.unmarked_relations(selected) %}
    {% if others %}
        {{ nextbuy.refuse(
            'The build would replace ' ~ others | map(attribute='name') | join(', ') ~ ', which nextbuy did not make. '
            ~ 'Rename or drop that, or give nextbuy other schemas: `+schema: nextbuy` under its models and seeds.'
        ) }}
    {% endif %}
{% endmacro %}


{# Version 0.1.0 set no mark. Its build is known by the comment on int_settings, and its marts by theirs. #}
{% macro mark_earlier_build(nodes) %}
    {% set found = nextbuy.unmarked_relations(nodes) %}
    {% if 'One row. Every setting in force, and what follows from them, as JSON.' in found | map(attribute='comment') %}
        {% set statements %}
            {% for one in found if one.is_working or modules.re.search('(?i)one row', one.comment) %}
                comment on {{ one.kind }} {{ one.quoted }}
                is {{ nextbuy.text_literal((one.comment ~ ' ' ~ nextbuy.ownership_mark()) | trim) }};
            {% endfor %}
        {% endset %}
        {% do run_query(statements) %}
    {% endif %}
{% endmacro %}


{# The tables and views without the mark that stand where these nodes go, or the raw views that they make. #}
{% macro unmarked_relations(nodes) %}
    {% set loaded = nodes | selectattr('name', 'in', [
        'stg_log__files', 'stg_reorder__files', 'stg_session__files', 'stg_click__files'
    ]) | map(attribute='fqn.1') | list %}
    {% set raw = graph.sources.values()
        | selectattr('package_name', 'eq', 'nextbuy') | selectattr('source_name', 'in', loaded) | list %}
    {% set query %}
        with wanted (database_name, schema_name, table_name, is_working) as (
            values
            {% for node in nodes + raw %}
                (
                    {{ nextbuy.text_literal(node.database) }},
                    {{ nextbuy.text_literal(node.schema) }},
                    {{ nextbuy.text_literal(node.alias or node.identifier) }},
                    {{ node.resource_type != 'model' }}
                ){{ ',' if not loop.last }}
            {% endfor %}
        ),

        present as (
            select database_name, schema_name, table_name, 'table' as kind, comment from duckdb_tables()
            union all
            select database_name, schema_name, view_name, 'view', comment from duckdb_views()
        )

        select present.* replace (coalesce(present.comment, '') as comment), wanted.is_working
        from present
        inner join wanted
            on
                lower(present.database_name) = lower(wanted.database_name)
                and lower(present.schema_name) = lower(wanted.schema_name)
                and lower(present.table_name) = lower(wanted.table_name)
        where not contains(coalesce(present.comment, ''), '{{ nextbuy.ownership_mark() }}')
        order by all
    {% endset %}
    {% set found = [] %}
    {% for database, schema, name, kind, comment, is_working in run_query(query) %}
        {% do found.append({
            'name': schema ~ '.' ~ name,
            'quoted': api.Relation.create(database, schema, name) | string,
            'kind': kind,
            'comment': comment or '',
            'is_working': is_working or name.startswith(('stg_', 'int_')),
        }) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
