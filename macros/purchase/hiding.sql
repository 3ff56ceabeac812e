{# For `nextbuy check`: the statements that remove what a fold may not see. #}
{% macro purchase_hide(fold_id) %}
    {% for table in [ref('stg_log__events'), ref('stg_log__hours')] %}
        delete from {{ table }} as seen using {{ ref('purchase_folds') }} as folds
        where folds.fold_id = {{ fold_id }} and seen.day >= folds.cutoff_day;
    {% endfor %}
{% endmacro %}
