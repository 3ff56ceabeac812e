{# The tasks that read models/log. Any other task stages its own files. #}
{% macro log_tasks() %}
    {{ return(['purchase']) }}
{% endmacro %}


{# The name in a task's staging models and sources: `log` in stg_log__ids, `click` in stg_click__ids. #}
{% macro source_of(task) %}
    {{ return('log' if task in log_tasks() else task) }}
{% endmacro %}


{# A task's staging model of that name, such as `ids`. #}
{% macro staged(task, name) %}
    {{ return(ref('stg_' ~ source_of(task) ~ '__' ~ name)) }}
{% endmacro %}
