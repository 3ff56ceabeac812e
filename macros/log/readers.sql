{# The tasks that read models/log. Any other task stages its own files. #}
{% macro log_readers() %}
    {{ return(['purchase', 'customer']) }}
{% endmacro %}


{# Those of them that are turned on, so that a host's own var customer_cutoff means nothing while that task is off. #}
{% macro log_tasks() %}
    {% set tasks = [] %}
    {% for task in nextbuy.log_readers() if not execute or 'model.nextbuy.' ~ task ~ '_folds' in graph.nodes %}
        {% do tasks.append(task) %}
    {% endfor %}
    {{ return(tasks) }}
{% endmacro %}


{# The log is cut once, for all the tasks that read it. #}
{% macro refuse_two_cutoffs() %}
    {% set cutoffs = [] %}
    {% for task in log_tasks() if given_cutoff(task) %}{% do cutoffs.append(given_cutoff(task)) %}{% endfor %}
    {% if cutoffs | unique | list | length > 1 %}
        {{ refuse(log_tasks() | join('_cutoff and ') ~ '_cutoff differ, but these tasks read one log. Give one day.') }}
    {% endif %}
{% endmacro %}


{# The name in a task's staging models and sources: `log` in stg_log__ids, `click` in stg_click__ids. #}
{% macro source_of(task) %}
    {{ return('log' if task in log_readers() else task) }}
{% endmacro %}


{# A task's staging model of that name, such as `ids`. #}
{% macro staged(task, name) %}
    {{ return(ref('stg_' ~ source_of(task) ~ '__' ~ name)) }}
{% endmacro %}
