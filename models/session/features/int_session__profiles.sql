-- One row per cutoff and target session: what its visible start looks like.
with own_items as (select * from {{ ref('int_session__own_items') }}),

items as (select * from {{ ref('int_session__items') }})

select
    own_items.is_backtest,
    own_items.session_key,
    sum(own_items.clicks + own_items.carts + own_items.orders)::int as events,
    count(*)::int as items,
    sum(own_items.carts)::int as carts,
    sum(own_items.orders)::int as orders,
    max(own_items.seconds_since_first) as seconds,
    max(own_items.last_position) as last_position,
    max(own_items.last_ms) as last_ms,
    max(coalesce(items.events, 0)) filter (where own_items.recency_rank = 1) as last_item_events
from own_items
left join items on own_items.is_backtest = items.is_backtest and own_items.item_key = items.item_key
group by own_items.is_backtest, own_items.session_key
