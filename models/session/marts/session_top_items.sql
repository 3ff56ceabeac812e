-- One row per item among the 1,000 with the most events.
with top_items as (
    select * from {{ ref('int_session__items') }}
    where not is_backtest
    order by events desc, item_key asc
    limit 1000
)

select
    cast(row_number() over (order by top_items.events desc, top_items.item_key asc) as int) as rank,
    {{ id_of('top_items.item_key') }} as item_id,
    catalogue.item_name,
    top_items.events,
    top_items.events - top_items.carts - top_items.orders as clicks,
    top_items.carts,
    top_items.orders
from top_items
left join {{ ref('stg_session__item_names') }} as catalogue on top_items.item_key = catalogue.item_key
{{ join_ids('session', 'top_items.item_key') }}
