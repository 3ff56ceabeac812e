{# Whether features may use what happened after the impression. #}
{% macro click_looks_ahead() %}
    {{ return(switch_setting('click_lookahead')) }}
{% endmacro %}


{# Whether the features include the counts of earlier impressions, the columns that end in _so_far. #}
{% macro click_counts_so_far() %}
    {{ return(switch_setting('click_running_counts')) }}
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
