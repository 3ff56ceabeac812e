{# Any text as a string literal. #}
{% macro text_literal(text) %}{{ return(adapter.dispatch('text_literal', 'nextbuy')(text)) }}{% endmacro %}

{% macro default__text_literal(text) %}{{ return("'" ~ text.replace("'", "''") ~ "'") }}{% endmacro %}

{% macro spark__text_literal(text) %}
    {{ return("decode(unhex('" ~ text.encode('utf-8').hex() ~ "'), 'UTF-8')") }}
{% endmacro %}


{# Aggregate: the group's values joined by a separator, in the order of one expression. #}
{% macro join_text(value, order_by, separator=' ') %}
    {{- return(adapter.dispatch('join_text', 'nextbuy')(value, order_by, separator)) -}}
{% endmacro %}

{% macro default__join_text(value, order_by, separator) -%}
    string_agg({{ value }}, '{{ separator }}' order by {{ order_by }})
{%- endmacro %}

{% macro spark__join_text(value, order_by, separator) -%}
    listagg({{ value }}, '{{ separator }}') within group (order by {{ order_by }})
{%- endmacro %}


{# In a select list: one row for each element of a list column. #}
{% macro each_of(list) %}{{ return(adapter.dispatch('each_of', 'nextbuy')(list)) }}{% endmacro %}

{% macro default__each_of(list) %}unnest({{ list }}){% endmacro %}

{% macro spark__each_of(list) %}explode({{ list }}){% endmacro %}
