{# A double, and null where the divisor is zero: DuckDB would give inf or NaN, and Spark an error. #}
{% macro ratio(top, bottom) -%}
    cast({{ top }} as double) / nullif({{ bottom }}, 0)
{%- endmacro %}


{# A rate pulled towards `usual`, as if `strength` more trials had gone the usual way. #}
{% macro smoothed_rate(successes, trials, usual, strength) -%}
    (cast({{ successes }} as double) + {{ usual }} * {{ strength }}) / ({{ trials }} + {{ strength }})
{%- endmacro %}


{# A sum that does not depend on the order of its terms, as a sum of doubles does. Terms must be under 1e9.
   `over` makes it a window function. #}
{% macro exact_sum(term, over='') -%}
    cast(sum(cast({{ term }} as decimal(18, 9))) {{ over }} as double)
{%- endmacro %}


{# A number in [0, 1) that looks random but depends on the keys (four integers at most) and the salt alone.
   It is arithmetic because the engines' own hash functions differ. #}
{% macro stable_draw() -%}
    {%- set salt = kwargs.get('salt', '') -%}
    {%- set mixed -%}
        ((
        {%- for key in varargs -%}
            abs(cast({{ key }} as bigint) % 2147483647) * {{ local_md5(salt ~ '/' ~ loop.index)[:7] | int(base=16) + 99991 }} +{{ ' ' }}
        {%- endfor -%}
        {{ local_md5(salt ~ '/')[:7] | int(base=16) }}) % 2147483647)
    {%- endset -%}
    (cast({{ mixed }} * {{ mixed }} % 2147483647 as double) / 2147483647)
{%- endmacro %}


{# The whole part of a quotient, as an int. #}
{% macro quotient(top, bottom) -%}
    cast(floor(({{ top }}) / ({{ bottom }})) as int)
{%- endmacro %}


{# A table of the whole numbers 0 to count - 1, in the column `n`. #}
{% macro numbers(count) -%}
    (select cast(n as int) as n from range({{ count }}) as numbered (n))
{%- endmacro %}


{# Days are counted from 1970-01-01, so that their differences are integers on every engine. #}
{% macro date_of_day(day) -%}
    (date '1970-01-01' + cast({{ day }} as int))
{%- endmacro %}
