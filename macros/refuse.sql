{# Stops the build with a message for the user. The command line prints what follows the marker, and nothing else. #}
{% macro refuse(message) %}
    {% if execute %}
        {{ exceptions.raise_compiler_error('nextbuy cannot go on: ' ~ message ~ '\n') }}
    {% endif %}
{% endmacro %}


{# Post-hook: refuses the data if the model put any text in its `refusal` column. #}
{% macro refuse_on(relation, before='', after='') %}
    {% if execute and flags.WHICH in ['run', 'build', 'retry'] %}
        {% set found = run_query(
            'select distinct refusal from ' ~ relation ~ ' where refusal is not null order by refusal limit 20'
        ) %}
        {% if found.rows %}
            {{ refuse(before ~ found.columns[0].values() | join(', ') ~ after) }}
        {% endif %}
    {% endif %}
{% endmacro %}
