-- One row per session whose recommendations would hold an unavailable item, and position: its list without such items.
-- The live lists stay as they are for the submission, and may be too short to close the gaps.
{% set top_n = whole_setting('nextbuy_top_n') %}
{{ partition_by('session_key', of='int_session__targets', fan_out=2 * whole_setting('session_candidates')) }}

with unavailable as (select * from {{ ref('stg_session__unavailable_items') }}),

affected as (
    select distinct lists.fold_id, lists.method, lists.session_key, lists.objective
    from {{ ref('int_session__live_lists') }} as lists
    semi join unavailable on lists.item_key = unavailable.item_key
    where lists.position <= {{ top_n }} and lists.objective = {{ session_main_objective() }}
),

fillers as (
    select items.item_key, row_number() over (order by items.events_7d desc, items.item_key asc) as filler_rank
    from {{ ref('int_session__items') }} as items
    anti join unavailable on items.item_key = unavailable.item_key
    where not items.is_backtest
    qualify filler_rank <= {{ top_n }}
),

offers as (
    select offered.fold_id, offered.session_key, offered.objective, offered.item_key, offered.score, 0 as filler_rank
    from {{ ref('int_session__offers') }} as offered
    semi join affected using (fold_id, method, session_key, objective)
    anti join unavailable on offered.item_key = unavailable.item_key
    -- With nothing to refill, the engine need not work out the offers again.
    where
        {{ 'true' if setting('nextbuy_unavailable_items') else 'false' }}
        and offered.fold_id = 0 and offered.method = {{ session_chosen_method() }}

    union all

    select affected.fold_id, affected.session_key, affected.objective, fillers.item_key, null, fillers.filler_rank
    from affected
    cross join fillers
),

items as (
    select fold_id, session_key, objective, item_key, max(score) as score, min(filler_rank) as filler_rank
    from offers
    group by fold_id, session_key, objective, item_key
)

select
    fold_id,
    session_key,
    objective,
    cast(row_number() over (
        partition by fold_id, session_key, objective order by filler_rank asc, score desc nulls last, item_key asc
    ) as int) as position,
    item_key,
    score
from items
qualify position <= {{ top_n }}
