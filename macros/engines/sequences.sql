{# In a select list: repeats the row for each whole number from 1 to `last`, and gives that number. #}
{% macro each_number_up_to(last) %}{{ return(adapter.dispatch('each_number_up_to', 'nextbuy')(last)) }}{% endmacro %}

{% macro default__each_number_up_to(last) %}unnest(generate_series(1, {{ last }})){% endmacro %}

{% macro spark__each_number_up_to(last) %}explode(sequence(1, {{ last }})){% endmacro %}
