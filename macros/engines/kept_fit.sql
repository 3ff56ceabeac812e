{# Whether this node belongs to a fit: `nextbuy predict` does not build it, and a daily dbt build keeps it. #}
{% macro is_of_fit(node) %}
    {{ return(node.resource_type == 'model' and ('learned' in node.tags or 'backtest' in node.tags)) }}
{% endmacro %}


{# Whether the model being built must stay as it is. #}
{% macro is_kept() %}{{ return(nextbuy.is_of_fit(model) and nextbuy.setting('nextbuy_predict_only')) }}{% endmacro %}


{# dbt's `create_table_as` for this package's own nodes. A package can neither deselect a model nor give a Python
   model another materialization, so a kept model is built from its own rows, and its code does not run. #}
{% macro create_table_as(temporary, relation, compiled_code, language='sql') -%}
    {%- if not nextbuy.is_kept() -%}
        {{ dbt.create_table_as(temporary, relation, compiled_code, language, *varargs, **kwargs) }}
    {%- else -%}
        {%- set rows = 'select * from ' ~ this ~ (' where false' if is_incremental() else '') -%}
        {%- if language == 'python' -%}
            {%- set code = compiled_code ~ '\n\ndef model(dbt, session):\n    return session.sql(' ~ tojson(rows) ~ ')\n' -%}
            {{ dbt.create_table_as(temporary, relation, code, language, *varargs, **kwargs) }}
        {%- else -%}
            {#- Without the contract, which may be newer than the fit. -#}
            create {{ 'temporary' if temporary }} table {{ relation.include(database=not temporary, schema=not temporary) }}
            as {{ rows }};
        {%- endif -%}
    {%- endif -%}
{%- endmacro %}
