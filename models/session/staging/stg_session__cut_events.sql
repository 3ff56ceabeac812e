-- One row per event of a session that is cut, as OTTO cuts them: the first k of n events stay visible, with k uniform
-- in 1..n-1. Cut are the sessions that start after the backtest's cutoff, and test sessions that came whole.
-- An own log has no rows here.
with sessions as (select * from {{ ref('stg_session__sessions') }}),

cutoffs as (select * from {{ ref('stg_session__cutoffs') }} where cuts_sessions),

to_cut as (
    select
        cutoffs.is_backtest,
        cutoffs.drops_unseen_items,
        sessions.session_key,
        {{ stable_draw('sessions.session_key', salt='cut') }} as cut_draw
    from sessions
    inner join cutoffs
        on cutoffs.is_backtest != sessions.is_test and (sessions.is_test or sessions.start_ms >= cutoffs.cutoff_ms)
),

seen_items as (
    select distinct item_key
    from {{ ref('stg_session__events') }}
    where instant_ms < (select max(cutoffs.cutoff_ms) from cutoffs where cutoffs.drops_unseen_items)
),

numbered as (
    select
        events.*,
        to_cut.is_backtest,
        to_cut.cut_draw,
        row_number() over (partition by events.session_key order by events.position) as place,
        count(*) over (partition by events.session_key) as session_events
    from {{ ref('stg_session__events') }} as events
    inner join to_cut on events.session_key = to_cut.session_key
    left join seen_items on events.item_key = seen_items.item_key
    where not to_cut.drops_unseen_items or seen_items.item_key is not null
)

select
    is_backtest,
    session_key,
    position,
    item_key,
    event_type,
    instant_ms,
    previous_item_key,
    place > 1 + floor(cut_draw * (session_events - 1)) as is_hidden
from numbered
where session_events > 1 or not is_backtest
