-- One row per past prediction of which some orders have since been placed: how it really did.
-- A prediction's time stands for the fold, and the ids that the history holds for the keys.
with history as (
    select predicted_at as fold_id, * from {{ ref('reorder_history') }}
    qualify predicted_at = max(predicted_at) over (partition by user_id, previous_order)
),

purchases as (select * from {{ ref('int_reorder__all_purchases') }}),

asked as (
    select distinct
        fold_id,
        predicted_at,
        method,
        user_id,
        {{ reorder_mark('previous_order') }}
    from history
    -- This run's own prediction has no outcome yet.
    where predicted_at < {{ run_time() }}
),

happened as (
    select
        asked.fold_id,
        purchases.*,
        purchases.moment > asked.moment or (purchases.moment = asked.moment and purchases.place > asked.place)
            as is_later
    from purchases
    inner join asked on purchases.user_id = asked.user_id
),

counted as ({{ not_excluded_then('reorder', 'happened', 'asked') }}),

-- A log that has dropped a user's earlier orders cannot tell what was a reorder.
next_lines as (
    select
        *,
        not bool_and(is_later) over (partition by fold_id, user_id, item_id) as is_reorder
    from counted
    qualify
        is_later
        and not bool_and(is_later) over (partition by fold_id, user_id)
        and rank() over (partition by fold_id, user_id, is_later order by moment, place) = 1
),

placed as (select distinct fold_id, user_id from next_lines),

actual as (
    select placed.fold_id, placed.user_id as user_key, next_lines.item_id as item_key
    from placed
    left join next_lines
        on placed.fold_id = next_lines.fold_id and placed.user_id = next_lines.user_id and next_lines.is_reorder
),

submitted as (
    select fold_id, 'submitted' as method, user_id as user_key, product_id as item_key
    from history
    where submitted
),

methods as (select 'submitted' as method),

tallies as ({{ reorder_tally('submitted', 'actual', 'methods', unit='user_key') }}),

lists as (
    select
        history.fold_id,
        count(*) as listed,
        count(actual.item_key) as hits
    from history
    inner join placed on history.fold_id = placed.fold_id and history.user_id = placed.user_id
    left join actual
        on history.fold_id = actual.fold_id and history.user_id = actual.user_key and history.product_id = actual.item_key
    where history.rank is not null
    group by history.fold_id
),

totals as (
    select
        fold_id,
        count(distinct user_key) as orders,
        count(item_key) as reorders
    from actual
    group by fold_id
),

made as (
    select distinct
        asked.fold_id,
        asked.predicted_at,
        asked.method,
        totals.orders,
        {{ ratio('lists.hits', 'lists.listed') }} as top_n_precision,
        {{ ratio('lists.hits', 'totals.reorders') }} as top_n_recall
    from asked
    inner join totals on asked.fold_id = totals.fold_id
    left join lists on asked.fold_id = lists.fold_id
)

{{ outcomes(
    'reorder', 'made', 'tallies', key=['predicted_at'],
    about=['method', 'orders', 'top_n_precision', 'top_n_recall'], evidence='orders'
) }}
