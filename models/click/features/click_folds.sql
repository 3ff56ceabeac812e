-- One row per fold. The first full day is only history; the middle days train; the last full day, with any
-- incomplete day after it, is split by device into validate and test. Fold 0 is the impressions without a label.
with hours as (select * from {{ ref('stg_click__hours') }} where set_aside is null),

calendar as (select * from {{ ref('stg_click__calendar') }}),

fold_hours as (
    select 0 as fold_id, 'predict' as role, day_key, impressions - labelled as impressions, null as most_rows
    from hours
    {% if not setting('nextbuy_predict_only') %}
        {% for role in ['test', 'validate'] %}
            union all
            select {{ loop.index }}, '{{ role }}', day_key, labelled, {{ whole_setting('click_holdout_rows') }}
            from hours
            inner join calendar on hours.day_key between calendar.last_day and calendar.last_labelled_day
        {% endfor %}
        union all
        select 3, 'train', day_key, labelled, {{ whole_setting('click_train_rows') }}
        from hours
        inner join calendar on hours.day_key between calendar.first_day + 1 and calendar.last_day - 1
    {% endif %}
)

select
    fold_id,
    role,
    {{ date_of_day('min(day_key)') }} as first_date,
    {{ date_of_day('max(day_key)') }} as last_date,
    min(day_key) as first_day,
    max(day_key) as last_day,
    least(1, coalesce({{ ratio('max(most_rows)', 'sum(impressions)') }}, 1)) as sample_share
from fold_hours
where impressions > 0
group by fold_id, role
