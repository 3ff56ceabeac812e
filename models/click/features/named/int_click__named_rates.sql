-- One row per impression of a fold: the past of its value of each named category, alone and with its user and its item.
-- No rows without such a category.
{{ partition_by('user_key', of='int_click__categories', fan_out=2) }}

{% set measures = [
    'click_rate', 'past_impressions', 'user_click_rate', 'user_past_impressions', 'user_share', 'user_shown_lift',
    'item_click_rate',
] %}

with measured as (
    select
        fold_id,
        impression_key,
        user_key,
        feature,
        alone.click_rate,
        coalesce(alone.impressions, 0) as past_impressions,
        coalesce(with_user.click_rate, alone.click_rate) as user_click_rate,
        coalesce(with_user.impressions, 0) as user_past_impressions,
        cast({{ ratio('coalesce(with_user.impressions, 0)', 'shown.impressions') }} as float) as user_share,
        shown.lift as user_shown_lift,
        coalesce(with_item.click_rate, alone.click_rate) as item_click_rate
    from {{ ref('int_click__categories') }}
    left join {{ ref('int_click__category_rates') }} as alone using (feature, category, day_key)
    left join {{ ref('int_click__user_category_rates') }} as with_user using (feature, category, user_key, day_key)
    left join {{ ref('int_click__item_category_rates') }} as with_item using (feature, category, item_key, day_key)
    left join {{ ref('int_click__user_categories_shown') }} as shown using (feature, user_key, day_key)
    where fold_id is not null
)

select
    fold_id,
    impression_key,
    {% for feature in click_categories() %}
        {% for measure in measures %}
            max(case when feature = '{{ feature.name }}' then {{ measure }} end) as {{ feature.name }}__{{ measure }},
        {% endfor %}
    {% endfor %}
    user_key
from measured
group by fold_id, impression_key, user_key
