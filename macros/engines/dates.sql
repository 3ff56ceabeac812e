{# A date as days since 1970-01-01. #}
{% macro day_of_date(date) %}{{ return(adapter.dispatch('day_of_date', 'nextbuy')(date)) }}{% endmacro %}

{% macro default__day_of_date(date) %}cast({{ date }} - date '1970-01-01' as int){% endmacro %}

{% macro spark__day_of_date(date) %}unix_date({{ date }}){% endmacro %}
