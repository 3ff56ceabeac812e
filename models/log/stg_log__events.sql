-- One row per usable event before the cutoff. Repeated rows are repeated actions, and stay.
-- `predict` keeps the days whose digest is unchanged, so a new input to this model belongs in stg_log__day_digests too.
{{ keep_days(digests='stg_log__day_digests') }}

-- The parsed file is the source log.events. macros/staging/events.sql gives each row its kind, or sets it aside.
with events as ({{ labelled_events('log') }}),

calendar as (select * from {{ ref('stg_log__calendar') }}),

items as (select * from {{ ref('stg_log__items') }})

select
    events.user_key,
    events.item_key,
    coalesce(events.category_key, items.category_key) as category_key,
    events.kind,
    events.day,
    {{ quotient('events.local_ms', 60000) }} as minute,
    events.geohash,
    {% for feature in named_features('log', 'events') %}
        events.{{ feature.name }},
    {% endfor %}
    coalesce(events.quantity, 1) as quantity,
    events.revenue
from events
left join items on events.item_key = items.item_key
where
    events.set_aside is null
    and events.day >= (select first_day from calendar)
    and events.day < (select least(cutoff_day, last_day + 1) from calendar)
