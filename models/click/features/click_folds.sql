-- One row per fold. The first full day is only history; the middle days train; the last full day, with any
-- incomplete day after it, is split by device into validate and test. Fold 0 is the impressions without a label.
with days as (select * from {{ ref('click_days') }}),

calendar as (select * from {{ ref('stg_click__calendar') }}),

fold_days as (
    select 0 as fold_id, 'predict' as role, date, impressions - labelled as impressions, null as most_rows
    from days

    {% if not setting('nextbuy_predict_only') %}
        {% for role in ['test', 'validate'] %}
            union all

            select {{ loop.index }}, '{{ role }}', days.date, days.labelled, {{ whole_setting('click_holdout_rows') }}
            from days
            inner join calendar
                on {{ day_of_date('days.date') }} between calendar.last_day and calendar.last_labelled_day
        {% endfor %}

        union all

        select 3, 'train', days.date, days.labelled, {{ whole_setting('click_train_rows') }}
        from days
        inner join calendar on {{ day_of_date('days.date') }} between calendar.first_day + 1 and calendar.last_day - 1
    {% endif %}
)

select
    fold_id,
    role,
    min(date) as first_date,
    max(date) as last_date,
    {{ day_of_date('min(date)') }} as first_day,
    {{ day_of_date('max(date)') }} as last_day,
    least(1, coalesce({{ ratio('max(most_rows)', 'sum(impressions)') }}, 1)) as sample_share
from fold_days
where impressions > 0
group by fold_id, role
