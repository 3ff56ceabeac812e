-- One row per past prediction of which some orders have since been placed, and method: how the lists really did.
with history as ({{ reorder_last_predictions('reorder_list_history') }}),

next_lines as ({{ reorder_next_lines('history') }}),

bought as (select fold_id, user_id as user_key, item_id as item_key, revenue from next_lines)

select * from ({{ list_outcomes('reorder', 'history', 'bought', key=['predicted_at'], needs_buyers=true) }}) as judged
