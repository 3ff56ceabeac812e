{# For `nextbuy check`: the statements that remove what a fold may not see. #}
{% macro purchase_hide(fold_id) %}
    {{ hide_log_from_cutoff('purchase', fold_id) }}
{% endmacro %}
