-- One row per fold, session and candidate item. A view, since at OTTO's size it has 90 million rows.
{{ config(materialized='view') }}
{% set named = named_features('session', 'items') %}
{% set categories = named | rejectattr('is_number') | map(attribute='name') | list %}
{% set numbers = named | selectattr('is_number') | map(attribute='name') | list %}

with candidates as (select * from {{ ref('int_session__candidates') }}),

targets as (select * from {{ ref('int_session__targets') }}),

profiles as (select * from {{ ref('int_session__profiles') }}),

own_items as (select * from {{ ref('int_session__own_items') }}),

items as (select * from {{ ref('int_session__items') }}),

catalogue as (select * from {{ ref('stg_session__items') }}),

{% for name in categories %}
    {{ name }}__overall as (
        select
            items.is_backtest,
            catalogue.{{ name }} as value,
            {{ ratio('sum(items.events)', 'sum(sum(items.events)) over (partition by items.is_backtest)') }} as popularity,
            sum(items.carts) / (sum(items.events) + 20) as rate
        from items
        inner join catalogue on items.item_key = catalogue.item_key
        group by items.is_backtest, catalogue.{{ name }}
    ),

    {{ name }}__own as (
        select
            own_items.is_backtest,
            own_items.session_key,
            catalogue.{{ name }} as value,
            {{ ratio(
                'sum(own_items.interest)',
                'sum(sum(own_items.interest)) over (partition by own_items.is_backtest, own_items.session_key)'
            ) }} as share,
            min(own_items.recency_rank) = 1 as is_last
        from own_items
        left join catalogue on own_items.item_key = catalogue.item_key
        group by own_items.is_backtest, own_items.session_key, catalogue.{{ name }}
    ),
{% endfor %}

{% for name in numbers %}
    {{ name }}__own as (
        select own_items.is_backtest, own_items.session_key, {{ exact_mean('catalogue.' ~ name) }} as mean
        from own_items
        inner join catalogue on own_items.item_key = catalogue.item_key
        group by own_items.is_backtest, own_items.session_key
    ),
{% endfor %}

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

    {% for name in categories %}
        catalogue.{{ name }} as {{ name }}__item,
        {{ name }}__overall.popularity as {{ name }}__item_popularity,
        {{ name }}__overall.rate as {{ name }}__item_rate,
        coalesce({{ name }}__own.share, 0) as {{ name }}__session_share,
        coalesce({{ name }}__own.is_last, false) as {{ name }}__is_last,
    {% endfor %}
    {% for name in numbers %}
        catalogue.{{ name }} as {{ name }}__item,
        catalogue.{{ name }} - {{ name }}__own.mean as {{ name }}__session_gap,
    {% endfor %}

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
{% if named %}
    left join catalogue on candidates.item_key = catalogue.item_key
{% endif %}
{% for name in categories %}
    left join {{ name }}__overall
        on candidates.is_backtest = {{ name }}__overall.is_backtest and catalogue.{{ name }} = {{ name }}__overall.value
{% endfor %}
{% for name in categories + numbers %}
    left join {{ name }}__own
        on
            candidates.is_backtest = {{ name }}__own.is_backtest
            and candidates.session_key = {{ name }}__own.session_key
            {% if name in categories %}and catalogue.{{ name }} = {{ name }}__own.value{% endif %}
{% endfor %}
left join labels
    on
        targets.fold_id = labels.fold_id
        and candidates.session_key = labels.session_key
        and candidates.item_key = labels.item_key
{{ join_ids('session', 'candidates.item_key') }}
