{# Working tables (stg_, int_ and seeds) go to <schema>_work, out of the analyst's way. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- set working = node.resource_type == 'seed' or node.name.startswith(('stg_', 'int_')) -%}
    {{ default__generate_schema_name(custom_schema_name, node) | trim }}{{ '_work' if working }}
{%- endmacro %}
