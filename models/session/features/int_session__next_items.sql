-- One row per cutoff, item of a target session and one of the 50 items that most often came right after it, within a
-- session and day. This is the similarity of the `item_cf` rule.
{{ partition_by('item_key', of='int_session__recent_items', fan_out=1) }}

with known as (select * from {{ ref('int_session__known_events') }}),

anchors as (
    select distinct
        is_backtest,
        item_key
    from {{ ref('int_session__own_items') }}
),

counted as (
    select
        known.is_backtest,
        anchors.item_key,
        known.item_key as next_key,
        count(*)::int as pairs
    from known
    inner join anchors on known.is_backtest = anchors.is_backtest and known.previous_item_key = anchors.item_key
    where known.item_key != known.previous_item_key
    group by known.is_backtest, anchors.item_key, known.item_key
)

select * from counted
qualify row_number() over (partition by is_backtest, item_key order by pairs desc, next_key asc) <= 50
