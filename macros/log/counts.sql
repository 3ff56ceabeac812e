{# The four behaviours, and the names of their counts. #}
{% macro behavior_counts() %}
    {{ return({'view': 'views', 'favorite': 'favorites', 'cart': 'carts', 'buy': 'buys'}) }}
{% endmacro %}


{# Adds up rows of int_log__pair_days, to roll them up to a user, item or category. #}
{% macro day_totals() -%}
    {%- for count in behavior_counts().values() %}
    cast(sum({{ count }}) as int) as {{ count }},
    cast(sum(late_{{ count }}) as int) as late_{{ count }},
    {%- endfor %}
    cast(count(*) as int) as pairs,
    max(last_minute) as last_minute,
    max(last_buy_minute) as last_buy_minute
{%- endmacro %}


{# A sum of money or of units that does not depend on the order of its terms. Unlike `exact_sum`, it takes terms up to
   1e14, to four decimals. #}
{% macro amount_sum(term) -%}
    cast(sum(try_cast({{ term }} as decimal(18, 4))) as double)
{%- endmacro %}


{# What pair, user, item, category and user-category features have in common, from `daily` rows joined to `folds`:
   counts of each behaviour in the last six hours, in each window and ever; purchases in longer windows;
   active days; and hours since the last event and the last purchase. #}
{% macro activity(prefix, windows_setting) -%}
    {%- set windows = [1] -%}
    {%- for days in setting(windows_setting) -%}
        {%- do windows.append(whole_number(days, 'Each of ' ~ windows_setting)) -%}
    {%- endfor -%}
    {%- for count in behavior_counts().values() %}
    cast(sum(case when folds.cutoff_day - daily.day = 1 then daily.late_{{ count }} else 0 end) as int) as {{ prefix }}_{{ count }}_6h,
    {%- endfor %}
    {{ window_counts(prefix, ['views', 'favorites', 'carts'], windows | unique | list) }},
    {{ window_counts(prefix, ['buys'], (windows + [28, 91]) | unique | list) }},
    cast(count(*) as int) as {{ prefix }}_active_days,
    {{ hours_since('max(daily.last_minute)') }} as {{ prefix }}_hours_since_event,
    {{ hours_since('max(daily.last_buy_minute)') }} as {{ prefix }}_hours_since_buy
{%- endmacro %}


{# Hours from a minute to the cutoff of `folds`. #}
{% macro hours_since(minute) -%}
    cast((folds.cutoff_day * 1440 - {{ minute }}) / 60 as float)
{%- endmacro %}


{# Events of every kind in one window: pair_views_all + pair_favorites_all + ... #}
{% macro event_count(prefix, window) -%}
    ({% for count in behavior_counts().values() %}{{ prefix }}_{{ count }}_{{ window }}{{ ' + ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# Sums each count of `daily` over the last N days before the cutoff of `folds`, for each N, and over all days:
   pair_carts_3d, pair_carts_all. #}
{% macro window_counts(prefix, counts, windows, all_time=true) -%}
    {%- for count in counts %}
        {%- for days in windows %}
    cast(sum(case when folds.cutoff_day - daily.day <= {{ days }} then daily.{{ count }} else 0 end) as int)
        as {{ prefix }}_{{ count }}_{{ days }}d{{ ',' if all_time or not loop.last }}
        {%- endfor %}
        {%- if all_time %}
    cast(sum(daily.{{ count }}) as int) as {{ prefix }}_{{ count }}_all
        {%- endif %}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
