-- One row per past prediction of which some orders have since been placed: how it really did.
-- A prediction's time stands for the fold, and the ids that the history holds for the keys.
with history as ({{ reorder_last_predictions('reorder_history') }}),

next_lines as ({{ reorder_next_lines('history') }}),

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
        on
            history.fold_id = actual.fold_id and history.user_id = actual.user_key
            and history.product_id = actual.item_key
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
        history.fold_id,
        history.predicted_at,
        history.method,
        totals.orders,
        {{ ratio('lists.hits', 'lists.listed') }} as top_n_precision,
        {{ ratio('lists.hits', 'totals.reorders') }} as top_n_recall
    from history
    inner join totals on history.fold_id = totals.fold_id
    left join lists on history.fold_id = lists.fold_id
)

{{ outcomes(
    'reorder', 'made', 'tallies', key=['predicted_at'],
    about=['method', 'orders', 'top_n_precision', 'top_n_recall'], evidence='orders'
) }}
