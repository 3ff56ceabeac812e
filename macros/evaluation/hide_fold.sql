{# Operation behind `nextbuy check`: removes from staging all that a fold may not see, by the macro <task>_hide. #}
{% macro hide_fold(task, fold_id) %}
    {% for statement in context[task ~ '_hide'](fold_id | int) %}
        {% do run_query(statement) %}
    {% endfor %}
{% endmacro %}
