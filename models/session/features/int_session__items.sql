-- One row per cutoff and item known by then.
with known as (select * from {{ ref('int_session__known_events') }}),

cutoffs as (select * from {{ ref('stg_session__cutoffs') }}),

counts as (
    select
        known.is_backtest,
        known.item_key,
        count(*) as events,
        count(*) filter (where known.instant_ms > cutoffs.now_ms - 7 * 86400000) as events_7d,
        count(*) filter (where known.instant_ms > cutoffs.now_ms - 86400000) as events_1d,
        count(*) filter (where known.event_type = 'carts') as carts,
        count(*) filter (where known.event_type = 'orders') as orders,
        count(*) filter (where known.item_key = known.previous_item_key) as repeats
    from known
    inner join cutoffs on known.is_backtest = cutoffs.is_backtest
    group by known.is_backtest, known.item_key
),

totals as (
    select
        is_backtest,
        sum(events_7d) as events_7d,
        sum(events_1d) as events_1d
    from counts
    group by is_backtest
)

select
    counts.is_backtest,
    counts.item_key,
    counts.events,
    counts.events_7d,
    counts.carts,
    counts.orders,
    counts.repeats,
    {{ ratio('counts.events_7d', 'totals.events_7d') }} as share_7d,
    {{ ratio('counts.events_1d', 'totals.events_1d') }} as share_1d
from counts
inner join totals on counts.is_backtest = totals.is_backtest
