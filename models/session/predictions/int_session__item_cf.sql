-- One row per fold, session and item that the rule item_cf offers: the session's own items, latest first, then
-- the items that most often came next after them, then popular items.
{{ config(materialized='view') }}

with offers as (
    select is_backtest, session_key, item_key, recency_rank, 0 as pairs, null as popularity_rank
    from {{ ref('int_session__own_items') }}
    where recency_rank <= {{ session_list_length() }}

    union all

    select own_items.is_backtest, own_items.session_key, next_items.next_key, null, next_items.pairs, null
    from {{ ref('int_session__own_items') }} as own_items
    inner join {{ ref('int_session__next_items') }} as next_items
        on own_items.is_backtest = next_items.is_backtest and own_items.item_key = next_items.item_key
    where own_items.recency_rank <= {{ session_list_length() }}

    union all

    select targets.is_backtest, targets.session_key, popular.item_key, null, 0, popular.popularity_rank
    from {{ ref('int_session__targets') }} as targets
    inner join {{ ref('int_session__popular') }} as popular on targets.is_backtest = popular.is_backtest
    where popular.period = 'ever'
)

select
    targets.fold_id,
    offers.session_key,
    offers.item_key,
    coalesce(1e12 - min(offers.recency_rank), nullif(sum(offers.pairs), 0), -min(offers.popularity_rank)) as score,
    coalesce(1e12 - min(offers.recency_rank), -min(offers.popularity_rank)) as score_without_neighbours
from offers
inner join {{ ref('int_session__targets') }} as targets
    on offers.is_backtest = targets.is_backtest and offers.session_key = targets.session_key
group by targets.fold_id, offers.session_key, offers.item_key
