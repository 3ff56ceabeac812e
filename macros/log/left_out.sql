{# The log's events by hour, with the `reason` for leaving them out, or null. #}
{% macro log_left_out() %}
select
    hours.events,
    coalesce(
        hours.set_aside,
        {{ outside_the_log('log', 'hours.day') }},
        case when hours.day >= span.cutoff_day then 'incomplete last day' end
    ) as reason
from {{ ref('stg_log__hours') }} as hours
cross join {{ ref('stg_log__calendar') }} as span
{% endmacro %}
