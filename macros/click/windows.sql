{# ln(whole seconds + 1) of a gap in milliseconds; of three minutes where there is no neighbour. #}
{% macro click_log_gap(gap_ms) -%}
    cast(ln(floor(coalesce({{ gap_ms }}, 180000) / 1000) + 1) as float)
{%- endmacro %}


{# Seconds to the impressions some `steps` away in `window`, as <prefix>_<step>.
   They skip ties in time only on the row that click_first_of_moment keeps. #}
{% macro click_gaps(prefix, steps, window) -%}
    {%- for step in steps %}
    cast(abs(instant_ms - lag(instant_ms, {{ step }}) over {{ window }}) / 1000 as float) as {{ prefix }}_{{ step }}
    {{- ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# For `qualify`: keeps the first of the rows that tie in time, whose neighbours in `window` are then of other times. #}
{% macro click_first_of_moment(window) -%}
    lag(instant_ms) over {{ window }} is distinct from instant_ms
{%- endmacro %}


{# The device's earlier impressions with the same `keys` in this day, hour or (ten-minute) slot.
   Written as a difference of ranks, so that the three periods share one sort. #}
{% macro click_so_far(keys, period) -%}
    {%- set group -%}partition by user_key, timeline, day_key{% for key in keys %}, {{ key }}{% endfor %}{%- endset -%}
    cast(
        rank() over ({{ group }} order by hour_key, ten_minute_slot, instant_ms)
        {%- if period == 'day' %} - 1
        {%- elif period == 'hour' %} - rank() over ({{ group }} order by hour_key)
        {%- else %} - rank() over ({{ group }} order by hour_key, ten_minute_slot)
        {%- endif %} as int
    )
{%- endmacro %}


{# An `aggregate` of a column of the earlier impressions with the same `keys`, on any device: all, or the last `minutes`.
   Without look-ahead, a labelled row sees labelled rows only, for the reason given in int_click__visits. #}
{% macro click_earlier(aggregate, keys, minutes=none, of='instant_ms') -%}
    {%- set earlier -%}
        over (
            partition by {{ keys }} order by instant_ms
            range between {{ minutes * 60000 if minutes else 'unbounded' }} preceding and 1 preceding
        )
    {%- endset -%}
    {%- set of_all -%}{{ aggregate }}({{ '*' if aggregate == 'count' else of }}) {{ earlier }}{%- endset -%}
    {%- if click_looks_ahead() -%}
        ({{ of_all }})
    {%- else -%}
        case
            when clicked is null then {{ of_all }}
            else {{ aggregate }}(case when clicked is not null then {{ of }} end) {{ earlier }}
        end
    {%- endif -%}
{%- endmacro %}


{# The number of those impressions. #}
{% macro click_anyone_so_far(keys, minutes=none) -%}
    cast({{ click_earlier('count', keys, minutes) }} as int)
{%- endmacro %}


{# Where `value` stands in its batch, from 0 for the lowest to 1 for the highest. Ties share the lower place. #}
{% macro click_batch_rank(value) -%}
    cast(percent_rank() over (partition by fold_id, user_key, instant_ms order by {{ value }} asc nulls first) as float)
{%- endmacro %}


{# A query: for each impression of a fold in `rows`, how many rows share its keys, earlier or later.
   `counts` maps a column name to its keys. The count is null where the first key is; other keys may be null.
   Joins, because a window for each count sorts the rows anew and takes three times as long. #}
{% macro click_counts(rows, counts) %}
select
    {{ rows }}.fold_id,
    {{ rows }}.impression_key,
    {{ rows }}.user_key,
    {{ rows }}.day_key
    {%- for name in counts %},
    {{ name }}.impressions as {{ name }}
    {%- endfor %}
from {{ rows }}
{%- for name, keys in counts.items() %}
left join (
    select {{ keys | join(', ') }}, cast(count(*) as int) as impressions
    from {{ rows }}
    group by {{ keys | join(', ') }}
) as {{ name }}
    on {{ rows }}.{{ keys[0] }} = {{ name }}.{{ keys[0] }}
    {%- for key in keys[1:] %}
    and {{ rows }}.{{ key }} {{ '=' if key == 'day_key' else 'is not distinct from' }} {{ name }}.{{ key }}
    {%- endfor %}
{%- endfor %}
where {{ rows }}.fold_id is not null
{% endmacro %}


{# A filter that spares a query the days before any fold. #}
{% macro click_is_on_fold_days() -%}
    day_key >= (select min(folds.first_day) from {{ ref('click_folds') }} as folds)
{%- endmacro %}
