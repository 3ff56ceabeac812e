-- One row per named category, user and day: how much more clicked than usual its values were that the user saw on
-- earlier days.
with shown as (
    select
        feature,
        user_key,
        day_key,
        clicked_by_midnight,
        {{ click_lift('alone.click_rate', 'usual.click_rate') }} as lift
    from {{ ref('int_click__categories') }}
    inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
    left join {{ ref('int_click__category_rates') }} as alone using (feature, category, day_key)
)

select * from ({{ click_shown_lift('shown', 'feature, user_key') }}) as past
