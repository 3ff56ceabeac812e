{# For `nextbuy check`: the statements that remove from the log what a task's fold may not see. #}
{% macro hide_log_from_cutoff(task, fold_id) %}
    {% for table in [ref('stg_log__events'), ref('stg_log__hours')] %}
        delete from {{ table }} as seen using {{ ref(task ~ '_folds') }} as folds
        where folds.fold_id = {{ fold_id }} and seen.day >= folds.cutoff_day;
    {% endfor %}
{% endmacro %}
