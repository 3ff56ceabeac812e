-- One row per named feature and value, with its impressions and clicks.
{{ config(materialized='view') }}

with impressions as (select * from {{ ref('stg_click__impressions') }} where set_aside is null),

cells as (
    {% for feature in click_named() %}
        select
            '{{ feature.name[8:] }}' as feature,
            {{ feature.input == 'impressions' }} as is_of_log,
            cast({{ feature.name if feature.is_number else 'null' }} as double) as number,
            cast({{ 'null' if feature.is_number else feature.name }} as string) as category,
            clicked
        from impressions
        union all
    {% endfor %}
    select '' as feature, false as is_of_log, cast(null as double) as number, '' as category, clicked
    from impressions
    where false
)

select
    feature,
    is_of_log,
    number,
    category,
    count(clicked) as labelled,
    coalesce(sum(clicked), 0) as clicks,
    count(*) - count(clicked) as to_predict
from cells
group by feature, is_of_log, number, category
