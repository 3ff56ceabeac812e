-- One row per usable impression and named feature that is a category. An empty cell is a value like any other.
{{ config(materialized='view') }}

with impressions as (select * from {{ ref('int_click__impressions') }})

{% for feature in click_categories() %}
    select
        '{{ feature.name }}' as feature,
        coalesce({{ feature.name }}, '') as category,
        fold_id, impression_key, is_labelled, user_key, item_key, day_key, clicked_by_midnight
    from impressions
    union all
{% endfor %}
select
    '' as feature,
    '' as category,
    fold_id, impression_key, is_labelled, user_key, item_key, day_key, clicked_by_midnight
from impressions
where false
