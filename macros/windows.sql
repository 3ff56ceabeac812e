{# Sums each count over the last N days, for each N, and over all days: pair_carts_3d, pair_carts_all.
   `age` is 1 for the day before the cutoff. #}
{% macro window_counts(prefix, age, counts, windows, all_time=true, table='daily') -%}
    {%- for count in counts %}
        {%- for days in windows %}
    cast(sum(case when {{ age }} <= {{ days }} then {{ table }}.{{ count }} else 0 end) as int)
        as {{ prefix }}_{{ count }}_{{ days }}d{{ ',' if all_time or not loop.last }}
        {%- endfor %}
        {%- if all_time %}
    cast(sum({{ table }}.{{ count }}) as int) as {{ prefix }}_{{ count }}_all
        {%- endif %}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
