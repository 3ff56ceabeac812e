{# Aggregate over int_click__impressions: the share of labelled rows that had been clicked by midnight. #}
{% macro click_rate() -%}
    cast({{ ratio('sum(clicked_by_midnight)', 'count(clicked_by_midnight)') }} as float)
{%- endmacro %}


{# A query: for each `keys` and day in `rows`, the labelled impressions and the clicks of all earlier days, and of the
   last three. The counts are null where there are no such days. #}
{% macro click_earlier_counts(rows, keys) %}
select
    {{ keys }},
    day_key,
    sum(count(clicked_by_midnight)) over earlier as impressions,
    sum(sum(clicked_by_midnight)) over earlier as clicks,
    sum(count(clicked_by_midnight)) over recent as recent_impressions,
    sum(sum(clicked_by_midnight)) over recent as recent_clicks
from {{ rows }}
group by {{ keys }}, day_key
window
    earlier as (partition by {{ keys }} order by day_key rows between unbounded preceding and 1 preceding),
    recent as (partition by {{ keys }} order by day_key range between 3 preceding and 1 preceding)
{% endmacro %}


{# Model: for each `key` and day on which it has a past, its click rate over all earlier days, as <name>_click_rate.
   The rate starts from everyone's, as if `strength` impressions had gone that way. `in_detail` adds the number of
   impressions behind it, and the rate of the last three days. #}
{% macro click_earlier_rate(key, name, strength, in_detail=false) %}
with past as ({{ click_earlier_counts(ref('int_click__impressions'), key) }})

select
    {{ key }},
    day_key,
    {% if in_detail %}
        cast(past.impressions as int) as {{ name }}_past_impressions,
        cast({{ smoothed_rate('past.recent_clicks', 'past.recent_impressions', 'usual.click_rate', strength) }} as float)
            as {{ name }}_click_rate_3d,
    {% endif %}
    cast({{ smoothed_rate('past.clicks', 'past.impressions', 'usual.click_rate', strength) }} as float)
        as {{ name }}_click_rate
from past
inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
where past.impressions > 0
{% endmacro %}


{# The log-odds of a rate, kept finite at 0 and 1. #}
{% macro click_logit(rate) -%}
    ln((cast({{ rate }} as double) + 0.0001) / (1.0001 - cast({{ rate }} as double)))
{%- endmacro %}


{# By how much a rate's log-odds pass those of `usual`; 0 where either is null. #}
{% macro click_lift(rate, usual) -%}
    coalesce({{ click_logit(rate) }} - {{ click_logit(usual) }}, 0)
{%- endmacro %}
