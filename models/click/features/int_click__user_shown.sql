-- One row per impression of a fold: how much more clicked than usual the items were that its user had been shown until
-- then. What a shop chooses to show someone says what it knows of them. No rows without click_running_counts.
{{ partition_by('user_key', of='int_click__impressions', fan_out=2) }}

with shown as (
    select
        fold_id,
        impression_key,
        user_key,
        instant_ms,
        clicked,
        -- In whole thousandths, whose sum does not depend on their order.
        cast(floor(1000 * {{ click_lift('items.item_click_rate', 'usual.click_rate') }} + 0.5) as int) as lift
    from {{ ref('int_click__impressions') }}
    inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
    left join {{ ref('int_click__item_rates') }} as items using (item_key, day_key)
    where {{ click_counts_so_far() }}
)

select
    fold_id,
    impression_key,
    user_key,
    cast(
        {{ click_earlier('sum', 'user_key', of='lift') }} / 1000 / (2 + {{ click_anyone_so_far('user_key') }}) as float
    ) as user_shown_lift
from shown
qualify fold_id is not null
