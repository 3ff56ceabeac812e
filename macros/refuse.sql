{# Stops the build with a message for the user. The command line prints what follows the marker, and nothing else. #}
{% macro refuse(message) %}
    {% if execute %}
        {{ exceptions.raise_compiler_error('nextbuy cannot go on: ' ~ message ~ '\n') }}
    {% endif %}
{% endmacro %}


{# Whether dbt is building tables, not parsing, compiling or testing. #}
{% macro is_building() %}{{ return(execute and flags.WHICH in ['run', 'build', 'retry']) }}{% endmacro %}


{# Post-hook: refuses the data if the model put any text in its `refusal` column, in the rows `where` says. #}
{% macro refuse_on(relation, before='', after='', where='true') %}
    {% set query %}
        select distinct refusal from {{ relation }} where refusal is not null and {{ where }} order by refusal limit 20
    {% endset %}
    {% set found = run_query(query).columns[0].values() if nextbuy.is_building() %}
    {% if found %}
        {{ refuse(before ~ found | join(', ') ~ after) }}
    {% endif %}
{% endmacro %}
