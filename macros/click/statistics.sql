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
