-- One row per cutoff, session and item among the session's last 30 events. A pair made from these counts once per
-- session, and no session gives more than 30 x 29 of them.
{{ partition_by('session_key', of='stg_session__sessions', fan_out='2 * events') }}

with known as (select * from {{ ref('int_session__known_events') }}),

cutoffs as (select * from {{ ref('stg_session__cutoffs') }}),

lengths as (
    select
        is_backtest,
        session_key,
        max(position) as last_position
    from known
    group by is_backtest, session_key
    having count(*) > 1
),

recent as (
    select
        known.is_backtest,
        known.session_key,
        known.item_key,
        cast(min(known.position - lengths.last_position) as tinyint) as first_step,
        cast(max(known.position - lengths.last_position) as tinyint) as last_step,
        max(known.instant_ms) as last_ms,
        cast(max({{ type_weight('known.event_type') }}) as tinyint) as type_weight
    from known
    inner join lengths on known.is_backtest = lengths.is_backtest and known.session_key = lengths.session_key
    where known.position > lengths.last_position - 30
    group by known.is_backtest, known.session_key, known.item_key
)

select
    recent.*,
    -- The quarter of the known period, from 1 to 4.
    cast(
        greatest(1, least(4, ceil(4 * (recent.last_ms - cutoffs.first_ms) / (cutoffs.cutoff_ms - cutoffs.first_ms))))
        as tinyint
    ) as recency
from recent
inner join cutoffs on recent.is_backtest = cutoffs.is_backtest
