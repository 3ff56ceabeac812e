-- One row per fold and line of an order that it may see, with the columns named with --feature. Empty if none is.
{{ config(materialized='view') }}
{% set features = features_of('reorder') %}

select
    visible.fold_id,
    lines.user_key,
    lines.order_number,
    lines.item_key,
    {% for feature in features %}
        {{ feature.input }}.{{ feature.name }},
    {% endfor %}
    events.local_ms as moment,
    lines.purchase_number > 1 as is_hit
from {{ ref('stg_reorder__lines') }} as lines
left join {{ ref('stg_reorder__named_lines') }} as events
    on
        lines.user_key = events.user_key
        and lines.order_number = events.order_number
        and lines.item_key = events.item_key
left join {{ ref('stg_reorder__items') }} as items on lines.item_key = items.item_key
left join {{ ref('stg_reorder__users') }} as users on lines.user_key = users.user_key
inner join {{ ref('int_reorder__visible') }} as visible
    on lines.user_key = visible.user_key and lines.order_number <= visible.last_order
where {{ 'true' if features else 'false' }}
