{# A row for <task>_checks on the size of what is used. `rows` has user_key, item_key, day, and the column `counted`.
   `who` says what a user_key stands for. #}
{% macro size_check(rows, counted, who='users') %}
select
    'data used' as check_name,
    'headline' as level,
    cast(coalesce(sum({{ counted }}), 0) as bigint) as amount,
    concat(
        'Using ', cast(count(distinct user_key) as string), ' {{ who }}, ',
        cast(count(distinct item_key) as string), ' items and ',
        cast(cast(coalesce(sum({{ counted }}), 0) as bigint) as string), ' {{ counted }}',
        coalesce(', from ' || cast({{ date_of_day('min(day)') }} as string), ''),
        coalesce(' to ' || cast({{ date_of_day('max(day)') }} as string), ''), '.'
    ) as message
from {{ rows }}
{% endmacro %}


{# Post-hook of <task>_checks, which dbt builds before the learner: logs what the run understood. #}
{% macro log_checks(checks) %}
    {% if execute and flags.WHICH in ['run', 'build', 'retry'] %}
        {% set found %}
            select message from {{ checks }} where level in ('headline', 'warning') order by level, check_name
        {% endset %}
        {% for message in run_query(found).columns[0].values() %}{% do log(message, info=true) %}{% endfor %}
    {% endif %}
{% endmacro %}
