-- One row per predicted day whose labels have since arrived: how the submission really did.
with history as (select * from {{ ref('click_history') }}),

-- Also the rows that are excluded today. Times narrow the search before any id is looked up.
arrived as (
    select user_key, item_key, instant_ms, max(clicked) as clicked
    from {{ ref('stg_click__impressions') }}
    where clicked is not null and instant_ms >= (select min(history.instant_ms) from history)
    group by user_key, item_key, instant_ms
),

labels as (
    select
        {{ id_of('arrived.user_key') }} as user_id,
        {{ id_of('arrived.item_key') }} as item_id,
        arrived.instant_ms,
        arrived.clicked
    from arrived
    {{ join_ids('click', 'arrived.user_key') }}
    {{ join_ids('click', 'arrived.item_key') }}
),

days as (
    select
        history.date,
        history.date as fold_id,
        max(history.method) as method,
        max(history.mode) as mode,
        count(labels.clicked) as impressions,
        sum(history.target * labels.clicked) as hits,
        sum(case when labels.clicked is not null then history.target end) as predicted,
        sum(labels.clicked) as actual
    from history
    left join labels using (user_id, item_id, instant_ms)
    group by history.date
    -- A few stray labels are not the day's outcome.
    having 2 * count(labels.clicked) >= count(*)
),

tallies as (select *, {{ pooled_f1() }} from days)

{{ outcomes(
    'click', 'days', 'tallies', key=['date'], about=['method', 'mode', 'impressions'], evidence='impressions'
) }}
