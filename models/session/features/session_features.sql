-- One row per fold, session and candidate item. A view, since at OTTO's size it has 90 million rows.
{{ config(materialized='view') }}

with candidates as (select * from {{ ref('int_session__candidates') }}),

targets as (select * from {{ ref('int_session__targets') }}),

profiles as (select * from {{ ref('int_session__profiles') }}),

own_items as (select * from {{ ref('int_session__own_items') }}),

items as (select * from {{ ref('int_session__items') }}),

labels as (
    select
        fold_id,
        session_key,
        item_key,
        bool_or(objective = 'clicks') as is_clicked,
        bool_or(objective = 'carts') as is_carted,
        bool_or(objective = 'orders') as is_ordered
    from {{ ref('int_session__labels') }}
    group by fold_id, session_key, item_key
)

select
    targets.fold_id,
    targets.role,
    targets.session_id,
    {{ id_of('candidates.item_key') }} as item_id,
    candidates.session_key,
    candidates.item_key,
    targets.draw,
    case when targets.is_backtest then coalesce(labels.is_clicked, false)::int end as label_clicks,
    case when targets.is_backtest then coalesce(labels.is_carted, false)::int end as label_carts,
    case when targets.is_backtest then coalesce(labels.is_ordered, false)::int end as label_orders,

    -- The rankers correct this score, so that a small log need not teach them the obvious.
    (ln(100 + candidates.votes + 1e3 * coalesce(own_items.interest, 0)) - 10) / 2 as prior,

    profiles.events as session_events,
    profiles.items as session_items,
    profiles.carts as session_carts,
    profiles.orders as session_orders,
    profiles.seconds as session_seconds,
    profiles.last_item_events as session_last_item_events,

    own_items.interest as own_interest,
    own_items.recency_rank as own_recency_rank,
    own_items.clicks as own_clicks,
    own_items.carts as own_carts,
    own_items.orders as own_orders,
    own_items.events_since as own_events_since,
    own_items.events_since_cart as own_events_since_cart,
    own_items.seconds_since as own_seconds_since,

    candidates.candidate_rank,
    candidates.voters,
    candidates.votes,
    candidates.type_votes,
    candidates.recent_votes,
    candidates.bought_votes,
    candidates.last_item_votes,
    candidates.votes / (coalesce(items.events, 0) + 10) as votes_per_event,

    -- In an own log's backtest, a session may have touched an item that was unknown at the cutoff.
    coalesce(items.share_7d, 0) as item_share_7d,
    coalesce(items.share_1d, 0) as item_share_1d,
    coalesce(items.events_7d / (items.events + 10), 0) as item_recent_rate,
    coalesce(items.carts / (items.events + 20), 0) as item_cart_rate,
    coalesce(items.orders / (items.carts + 5), 0) as item_order_rate,
    coalesce(items.repeats / (items.events + 10), 0) as item_repeat_rate
from candidates
inner join targets on candidates.is_backtest = targets.is_backtest and candidates.session_key = targets.session_key
inner join profiles on candidates.is_backtest = profiles.is_backtest and candidates.session_key = profiles.session_key
left join items on candidates.is_backtest = items.is_backtest and candidates.item_key = items.item_key
left join own_items
    on
        candidates.is_backtest = own_items.is_backtest
        and candidates.session_key = own_items.session_key
        and candidates.item_key = own_items.item_key
left join labels
    on
        targets.fold_id = labels.fold_id
        and candidates.session_key = labels.session_key
        and candidates.item_key = labels.item_key
{{ join_ids('session', 'candidates.item_key') }}
