-- One row per cutoff, target session and item that the session has touched.
with events as (
    select
        *,
        (max(position) over in_session) - position as events_back,
        (max(instant_ms) over in_session) - instant_ms as ms_back
    from {{ ref('int_session__own_events') }}
    window in_session as (partition by is_backtest, session_key)
)

select
    is_backtest,
    session_key,
    item_key,
    (row_number() over (partition by is_backtest, session_key order by min(events_back)))::int as recency_rank,
    count_if(event_type = 'clicks')::int as clicks,
    count_if(event_type = 'carts')::int as carts,
    count_if(event_type = 'orders')::int as orders,
    max(position) as last_position,
    max(instant_ms) as last_ms,
    min(events_back) as events_since,
    min(events_back) filter (where event_type = 'carts') as events_since_cart,
    floor(least(min(ms_back) / 1000, 2e9))::int as seconds_since,
    floor(least(max(ms_back) / 1000, 2e9))::int as seconds_since_first,
    sum(
        floor(1000 * {{ type_weight('event_type') }} / sqrt(1 + events_back))::int
    )::int as interest
from events
group by is_backtest, session_key, item_key
