{# A 60-bit key for a text: the same on every engine and in every run. #}
{% macro hashed_key(text) %}{{ return(adapter.dispatch('hashed_key', 'nextbuy')(text)) }}{% endmacro %}

{% macro default__hashed_key(text) %}cast('0x' || substr(md5({{ text }}), 1, 15) as bigint){% endmacro %}

{% macro spark__hashed_key(text) %}cast(conv(substr(md5({{ text }}), 1, 15), 16, 10) as bigint){% endmacro %}
