{# Operation behind `nextbuy check`: removes from staging all that a fold may not see, by the macro <task>_hide. #}
{% macro hide_fold(task, fold_id) %}
    {% do run_query(context[task ~ '_hide'](fold_id | int)) %}
{% endmacro %}
