{# A query: the named `statistics` of the column `value` in `rows`, for each `keys`, as <prefix>_<statistic>.
   The engines' own moments differ, and depend on the order of the rows; these come from exact sums.
   sd and skew are the sample's; kurtosis is the population's excess. #}
{% macro click_distribution(rows, keys, value, prefix, statistics) %}
{%- set by = keys | join(', ') %}
{%- set observed %}cast({{ value }} as double){% endset %}
with centres as (
    select
        {{ by }},
        {{ exact_sum(observed) }} / count(*) as centre,
        max({{ value }}) - min({{ value }}) as span
    from {{ rows }}
    where {{ value }} is not null
    group by {{ by }}
),

centred as (
    select
        *,
        {{ observed }} as observed,
        coalesce(cast({{ value }} - centre as double) / nullif(span, 0), 0) as scaled
    from {{ rows }}
    inner join centres using ({{ by }})
    where {{ value }} is not null
),

sums as (
    select
        {{ by }},
        count(*) as count,
        min(observed) as min,
        max(observed) as max,
        max(centre) as mean,
        max(span) as span,
        percentile_cont(0.5) within group (order by observed) as median,
        percentile_cont(0.75) within group (order by observed) as q3,
        {{ exact_sum('scaled * scaled') }} as squares,
        {{ exact_sum('scaled * scaled * scaled') }} as cubes,
        {{ exact_sum('power(scaled, 4)') }} as fourths
    from centred
    group by {{ by }}
),

moments as (
    select
        *,
        span * sqrt(squares / nullif(count - 1, 0)) as sd,
        count * sqrt(count - 1) * cubes / nullif((count - 2) * power(squares, 1.5), 0) as skew,
        count * fourths / nullif(power(squares, 2), 0) - 3 as kurtosis
    from sums
)

select
    {{ by }}
    {%- for statistic in statistics %},
    cast({{ statistic }} as float) as {{ prefix }}_{{ statistic }}
    {%- endfor %}
from moments
{% endmacro %}


{# Aggregate over int_click__impressions: the share of labelled rows that had been clicked by midnight. #}
{% macro click_rate() -%}
    cast({{ ratio('sum(clicked_by_midnight)', 'count(clicked_by_midnight)') }} as float)
{%- endmacro %}


{# Model: for each `key` and day that it appears on, its click rate over all earlier days, as the column `name`.
   The rate starts from everyone's, as if `strength` impressions had gone that way. #}
{% macro click_earlier_rate(key, name, strength) %}
with days as (
    select
        {{ key }},
        day_key,
        coalesce(sum(clicked_by_midnight), 0) as clicks,
        count(clicked_by_midnight) as impressions
    from {{ ref('int_click__impressions') }}
    group by {{ key }}, day_key
)

select
    {{ key }},
    day_key,
    cast({{ smoothed_rate(
        'sum(days.clicks) over earlier', 'sum(days.impressions) over earlier', 'usual.click_rate', strength
    ) }} as float) as {{ name }}
from days
inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
window earlier as (partition by {{ key }} order by day_key rows between unbounded preceding and 1 preceding)
qualify sum(days.impressions) over earlier > 0
{% endmacro %}


{# Model: a mart of impressions and clicks for each value of `column`. #}
{% macro click_rates_by(column) %}
select
    {{ column }},
    cast(sum(impressions) as bigint) as impressions,
    cast(sum(labelled) as bigint) as labelled,
    cast(sum(clicks) as bigint) as clicks,
    {{ ratio('sum(clicks)', 'sum(labelled)') }} as click_rate
from {{ ref('stg_click__hours') }}
where set_aside is null
group by {{ column }}
{% endmacro %}


{# A score in whole millionths. Rules' thresholds are chosen and applied on these, and AUC ranks by them. #}
{% macro click_millionths(score) -%}
    cast(floor(cast({{ score }} as double) * 1000000) as bigint)
{%- endmacro %}
