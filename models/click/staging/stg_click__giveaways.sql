-- One row per named feature: the share of the labels' variance that it explains alone, and any reason to refuse it.
-- Each row is predicted by the click rate of the other rows in its group of values, so an id explains nothing.
{{ config(post_hook="{{ nextbuy.refuse_on(this) }}") }}
{% set limit = setting('click_max_explained') %}
{% if execute and not (limit is number and 0 < limit <= 1) %}
    {{ refuse('click_max_explained must be a number above 0 and at most 1, not ' ~ limit ~ '.') }}
{% endif %}

with cells as (select * from {{ ref('stg_click__feature_values') }}),

-- Numbers fall into 40 ranges, in which clicks and other rows weigh alike, so that rare clicks are not lost in one.
-- Rare categories are pooled, since a column of click ids gives the label away by being filled.
grouped as (
    select
        *,
        number is not null or category is not null as is_filled,
        case when labelled >= 5 then category end as common_category,
        case
            when number is not null then floor(20 * (
                coalesce({{ ratio('sum(clicks) over below', 'sum(clicks) over whole') }}, 0)
                + coalesce({{ ratio('sum(labelled - clicks) over below', 'sum(labelled - clicks) over whole') }}, 0)
            ))
        end as number_range
    from cells
    window
        whole as (partition by feature),
        below as (partition by feature order by number asc nulls last rows between unbounded preceding and 1 preceding)
),

counted as (
    select
        feature,
        is_of_log,
        is_filled,
        sum(labelled) as labelled,
        sum(clicks) as clicks,
        sum(to_predict) as to_predict
    from grouped
    group by feature, is_of_log, is_filled, common_category, number_range
),

with_usual as (
    select
        *,
        {{ ratio('sum(clicks) over whole', 'sum(labelled) over whole') }} as usual
    from counted
    window whole as (partition by feature)
),

measured as (
    select
        feature,
        -- With fewer clicks it would be chance, and no model is fitted.
        case
            when sum(clicks) >= 20 then round(1 - {{ exact_sum(
                'clicks * power(1 - (clicks - 1 + usual) / nullif(labelled, 0), 2)
                + (labelled - clicks) * power((clicks + usual) / nullif(labelled, 0), 2)'
            ) }} / nullif(sum(labelled) * max(usual * (1 - usual)), 0), 4)
        end as explained,
        -- Ten filled cells were to be expected, and there is none. New items may well be missing from an item file.
        is_of_log
        and sum(case when is_filled then to_predict else 0 end) = 0
        and {{ ratio('sum(case when is_filled then labelled end)', 'sum(labelled)') }} * sum(to_predict) >= 10
            as is_empty_to_predict
    from with_usual
    group by feature, is_of_log
)

select
    feature,
    explained,
    case
        when explained > {{ limit }} and not {{ setting('nextbuy_predict_only') is true }}
            then concat(
                'The feature ', feature, ' nearly equals the label: alone it explains ',
                cast(floor(100 * explained) as int), '% of the variance of clicks. Leave it out of --feature or, if ',
                'it is known before the impression is shown, pass --set click_max_explained=1.'
            )
        when is_empty_to_predict
            then concat(
                'The feature ', feature, ' has values on labelled impressions but none on those to predict, as if it ',
                'were recorded afterwards. Fill it in, or run without it.'
            )
    end as refusal
from measured
