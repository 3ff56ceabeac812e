-- One row per user, order and product, with the log's named columns as the line's first row has them.
-- Empty if none is named.
{% set features = named_features('reorder', 'events') %}

with events as ({{ labelled_events('reorder') }}),

lines as (select * from {{ ref('stg_reorder__logged_lines') }})

select
    lines.user_key,
    lines.order_number,
    lines.item_key,
    {% for feature in features %}
        min(events.{{ feature.name }}) as {{ feature.name }},
    {% endfor %}
    lines.local_ms
from lines
inner join events
    on
        lines.user_key = events.user_key
        and lines.item_key = events.item_key
        and lines.local_ms = events.local_ms
        and lines.order_key is not distinct from events.order_key
where events.kind = 'buy' and events.set_aside is null and {{ 'true' if features else 'false' }}
group by lines.user_key, lines.order_number, lines.item_key, lines.local_ms
