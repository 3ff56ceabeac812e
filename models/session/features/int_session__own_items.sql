-- One row per cutoff, target session and item that the session has touched.
with known as (select * from {{ ref('int_session__known_events') }}),

targets as (select * from {{ ref('int_session__targets') }}),

events as (
    select
        known.*,
        (max(known.position) over in_session) - known.position as events_back,
        (max(known.instant_ms) over in_session) - known.instant_ms as ms_back
    from known
    inner join targets on known.is_backtest = targets.is_backtest and known.session_key = targets.session_key
    window in_session as (partition by known.is_backtest, known.session_key)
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
