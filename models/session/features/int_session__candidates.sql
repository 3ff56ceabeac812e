-- One row per cutoff, target session and candidate: the session's own items, then the neighbours that its latest items
-- vote for, then popular items.
{% set limit = [whole_setting('session_candidates'), session_list_length()] | max %}
{{ partition_by('session_key', of='int_session__own_items', fan_out=2 * whole_setting('session_neighbours')) }}

with own_items as (select * from {{ ref('int_session__own_items') }}),

items as (select * from {{ ref('int_session__items') }}),

popular as (select * from {{ ref('int_session__popular') }} where period = '7d'),

-- Each of the last ten items shares out a million votes, divided by its rank, among its neighbours.
direct as (
    select
        neighbours.*,
        own_items.session_key,
        own_items.recency_rank,
        1e6 / own_items.recency_rank / (neighbours.item_strength + 30) as say
    from {{ ref('int_session__covisitation') }} as neighbours
    inner join own_items on neighbours.is_backtest = own_items.is_backtest and neighbours.item_key = own_items.item_key
    where own_items.recency_rank <= 10
),

-- Too little is known of a rare last item, so its closest neighbours pass their votes on to their own.
-- The factor makes up for the paths left out, and for the votes being spread over many more items.
passed_on as (
    select
        direct.is_backtest,
        direct.session_key,
        neighbours.neighbour_key,
        4 * direct.say * direct.strength * neighbours.strength / (neighbours.item_strength + 30) as votes
    from direct
    inner join items on direct.is_backtest = items.is_backtest and direct.item_key = items.item_key
    inner join {{ ref('int_session__covisitation') }} as neighbours
        on direct.is_backtest = neighbours.is_backtest and direct.neighbour_key = neighbours.item_key
    where
        items.events < {{ whole_setting('session_rare_item_events', least=0) }}
        and direct.recency_rank = 1
        and direct.neighbour_rank <= 8
        and neighbours.neighbour_rank <= 20
),

to_fill as (
    select
        own_items.is_backtest,
        own_items.session_key
    from own_items
    left join direct
        on
            own_items.is_backtest = direct.is_backtest
            and own_items.session_key = direct.session_key
            and direct.neighbour_rank = {{ session_list_length() }}
    where own_items.recency_rank = 1 and direct.session_key is null
),

-- Precedence puts own items (their interest) before neighbours (0), and those before popular items (negative).
offers as (
    select
        is_backtest,
        session_key,
        neighbour_key as item_key,
        0 as precedence,
        recency_rank as voter_rank,
        cast(floor(say * strength) as int) as votes,
        cast(floor(say * type_weight) as int) as type_votes,
        cast(floor(say * recent_weight) as int) as recent_votes,
        cast(floor(say * bought_sessions) as int) as bought_votes
    from direct

    union all

    select is_backtest, session_key, neighbour_key, 0, null, cast(floor(votes) as int), 0, 0, 0
    from passed_on

    union all

    select is_backtest, session_key, item_key, interest, null, 0, 0, 0, 0
    from own_items
    qualify row_number() over (partition by is_backtest, session_key order by interest desc, recency_rank asc) <= 30

    union all

    select to_fill.is_backtest, to_fill.session_key, popular.item_key, -popular.popularity_rank, null, 0, 0, 0, 0
    from to_fill
    inner join popular on to_fill.is_backtest = popular.is_backtest
),

totals as (
    select
        is_backtest,
        session_key,
        item_key,
        max(precedence) as precedence,
        cast(count(voter_rank) as int) as voters,
        cast(sum(votes) as int) as votes,
        cast(sum(type_votes) as int) as type_votes,
        cast(sum(recent_votes) as int) as recent_votes,
        cast(sum(bought_votes) as int) as bought_votes,
        max(case when voter_rank = 1 then votes else 0 end) as last_item_votes
    from offers
    group by is_backtest, session_key, item_key
)

select
    is_backtest,
    session_key,
    item_key,
    voters,
    votes,
    type_votes,
    recent_votes,
    bought_votes,
    last_item_votes,
    cast(row_number() over (
        partition by is_backtest, session_key order by precedence desc, votes desc, item_key asc
    ) as int) as candidate_rank
from totals
qualify candidate_rank <= {{ limit }}
