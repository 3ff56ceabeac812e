-- One row per user and day: how much more clicked than usual the items were that they saw on earlier days.
-- No rows without click_running_counts.
with shown as (
    select
        user_key,
        day_key,
        clicked_by_midnight,
        {{ click_lift('items.item_click_rate', 'usual.click_rate') }} as lift
    from {{ ref('int_click__impressions') }}
    inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
    left join {{ ref('int_click__item_rates') }} as items using (item_key, day_key)
    where {{ click_counts_so_far() }}
),

past as ({{ click_shown_lift('shown', 'user_key') }})

select user_key, day_key, lift as user_shown_lift from past
