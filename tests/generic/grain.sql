{# Fails where two rows share the columns that are meant to identify one, or where one of those is null and is not
   listed as `nullable`. With no columns: at most one row. #}
{% test grain(model, columns=[], nullable=[]) %}
    {# dbt parses a test with only the macros that it names. Without ours, `model` could be a host's of that name. #}
    {% if false %}{{ nextbuy.ref() }}{% endif %}

    select {% for column in columns %}{{ column }}, {% endfor %}count(*) as copies
    from {{ model }}
    {% if columns %}group by {{ columns | join(', ') }}{% endif %}
    having count(*) > 1{% for column in columns if column not in nullable %} or {{ column }} is null{% endfor %}

{% endtest %}
