{# Whether features may use what happened after the impression. #}
{% macro click_looks_ahead() %}
    {% set given = setting('click_lookahead') %}
    {% if given is not boolean %}
        {{ refuse('click_lookahead must be true or false, not ' ~ given ~ '.') }}
    {% endif %}
    {{ return(given is true) }}
{% endmacro %}


{# The mode's name, which stands beside every score. #}
{% macro click_mode() %}
    {{ return('look-ahead' if click_looks_ahead() else 'no look-ahead') }}
{% endmacro %}


{# Post-hook: comments the described columns that this mode built. dbt's own step would warn about the others. #}
{% macro click_comment_columns() %}
    {% set built = {} %}
    {% for column in adapter.get_columns_in_relation(this) if execute and column.name in model.columns %}
        {% do built.update({column.name: model.columns[column.name]}) %}
    {% endfor %}
    {{ alter_column_comment(this, built) if built }}
{% endmacro %}
