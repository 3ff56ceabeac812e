{# The rows of `labelled_events`, with the stray ones set aside too. #}
{% macro reorder_events() %}
select
    labelled.user_key,
    labelled.item_key,
    labelled.order_key,
    labelled.category_key,
    labelled.instant_ms,
    labelled.local_ms,
    labelled.sequence,
    labelled.kind,
    labelled.day,
    case
        when labelled.set_aside is not null then labelled.set_aside
        when labelled.day not between span.first_day and span.last_day then 'stray time, outside the days of the log'
    end as set_aside
from ({{ labelled_events('reorder') }}) as labelled
cross join {{ ref('stg_reorder__span') }} as span
{% endmacro %}
