{# The table in which plain dbt notes how each model was last built. It tells a whole fit from the parts of two. #}
{% macro build_record() %}
    {% set beside = graph.nodes['model.nextbuy.int_settings'] %}
    {{ return(api.Relation.create(beside.database, beside.schema, 'nextbuy_builds', type='table')) }}
{% endmacro %}


{# Makes that table if it is missing. #}
{% macro start_build_record() %}
    {% set record = nextbuy.build_record() %}
    {% set statements %}
        create schema if not exists {{ record.without_identifier() }};
        create table if not exists {{ record }} (
            name varchar, is_daily boolean, began_at timestamp, settings varchar, sample_key varchar
        );
        comment on table {{ record }} is 'One row per model. How it was last built. {{ nextbuy.ownership_mark() }}';
    {% endset %}
    {% do run_query(statements) %}
{% endmacro %}


{# The hash of a fixed text. The keys of ids come from it, and DuckDB does not promise the same in its next version. #}
{% macro sample_key() %}cast(hash('an id of more than sixteen bytes', 'and another') as varchar){% endmacro %}


{# Statements that note the model just built. A build begins with int_settings, so `dbt retry`, or a scheduler that
   calls dbt once for each model, goes on with the same one. #}
{% macro record_build() %}
    {% if model.resource_type == 'model' and nextbuy.is_building() and nextbuy.is_plain_dbt() and not nextbuy.is_kept() %}
        {% set record, is_daily = nextbuy.build_record(), nextbuy.setting('nextbuy_predict_only') %}
        delete from {{ record }} where name = {{ nextbuy.text_literal(model.name) }};
        insert into {{ record }}
        {% if model.name == 'int_settings' %}
            select 'int_settings', {{ is_daily }}, {{ nextbuy.run_time() }}, settings, {{ nextbuy.sample_key() }}
            from {{ this }};
        {% else %}
            select {{ nextbuy.text_literal(model.name) }}, is_daily or {{ is_daily }}, began_at, settings, sample_key
            from {{ record }}
            where name = 'int_settings';
        {% endif %}
    {% endif %}
{% endmacro %}


{# The record's rows by the model's name. #}
{% macro recorded_builds() %}
    {% set record, found = nextbuy.build_record(), {} %}
    {% set query %}
        select name, is_daily, began_at, settings, sample_key = {{ nextbuy.sample_key() }} as has_same_keys
        from {{ record }}
    {% endset %}
    {% for row in (run_query(query) if load_relation(record) else []) %}
        {% do found.update({row.name: row.dict()}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
