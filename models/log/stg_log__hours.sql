-- One row per day, hour, kind and reason to set aside: a census of every row of the log.
{% set columns %}
    user_key, item_key, category_key, order_key, session_key, local_ms, behavior, quantity, revenue, sequence, geohash
    {% for feature in named_features('log', 'events') %}, {{ feature.name }}{% endfor %}
{% endset %}

with events as ({{ labelled_events('log') }})

select
    day,
    {{ quotient('local_ms', 3600000) }} - day * 24 as hour,
    kind,
    set_aside,
    count(*) as events,
    {{ checksum(columns) }} as checksum
from events
group by all
