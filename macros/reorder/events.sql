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
    labelled.price,
    labelled.revenue,
    labelled.kind,
    labelled.day,
    case
        when labelled.set_aside is not null then labelled.set_aside
        else {{ outside_the_log('reorder', 'labelled.day') }}
    end as set_aside
from ({{ labelled_events('reorder') }}) as labelled
cross join {{ ref('stg_reorder__span') }} as span
{% endmacro %}


{# An order_mark as two columns that sort a user's orders: `moment` and `place`. #}
{% macro reorder_mark(mark) -%}
    cast(split_part({{ mark }}, '/', 1) as bigint) as moment,
    cast(coalesce(nullif(split_part({{ mark }}, '/', 2), ''), '1') as int) as place
{%- endmacro %}
