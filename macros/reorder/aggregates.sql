{# Aggregate: the sample standard deviation of an integer column. Unlike stddev_samp, it ignores the order of rows. #}
{% macro reorder_sd(column) -%}
    {%- set n %}cast(count({{ column }}) as double){% endset -%}
    sqrt(
        ({{ n }} * sum(cast({{ column }} as bigint) * {{ column }}) - power(sum({{ column }}), 2))
        / nullif({{ n }} * ({{ n }} - 1), 0)
    )
{%- endmacro %}


{# Aggregate over int_reorder__history: a mean that favours recent orders. First orders can hold no reorder. #}
{% macro reorder_recent_mean(value) -%}
    cast(sum(cast(slow_weight as bigint) * ({{ value }})) filter (where order_number > 1) as double)
    / nullif(sum(slow_weight) filter (where order_number > 1), 0)
{%- endmacro %}


{# Aggregates over int_reorder__baskets, for the marts. #}
{% macro reorder_basket_rates() -%}
    count(*) as orders,
    cast(sum(basket_size) as bigint) as purchases,
    {{ ratio('sum(reorders)', 'sum(basket_size)') }} as reorder_rate,
    avg(case when reorders = 0 then 1 else 0 end) as none_share,
    cast(sum(reorders) as bigint) as reorders
{%- endmacro %}


{# For each value of `keys`, the commonest weekday, hour, slot (weekday * 24 + hour) and gap among a relation's rows,
   as <prefix>_<rank>_<time>. `ranks` names the places wanted. Ties go to the smaller value, which `mode` does not
   promise. #}
{% macro reorder_commonest_times(relation, keys, prefix, ranks) -%}
    {%- set keys = keys | join(', ') -%}
    with slots as (
        select {{ keys }}, order_weekday, order_hour, count(*) as n from {{ relation }} group by all
    ),

    counts as (
        select {{ keys }}, 1 as kind, order_weekday as value, cast(sum(n) as bigint) as n from slots group by all
        union all
        select {{ keys }}, 2 as kind, order_hour as value, cast(sum(n) as bigint) as n from slots group by all
        union all
        select {{ keys }}, 3 as kind, order_weekday * 24 + order_hour as value, n from slots
        union all
        select {{ keys }}, 4 as kind, gap_days as value, count(*) as n
        from {{ relation }}
        where gap_days is not null
        group by all
    ),

    ranked as (
        select *, row_number() over (partition by {{ keys }}, kind order by n desc, value nulls last) as place
        from counts
    )

    select
        {{ keys }}
        {%- for time in ['weekday', 'hour', 'slot', 'gap'] %}
        {%- set kind = loop.index %}
        {%- for rank in ranks %},
        max(case when kind = {{ kind }} and place = {{ loop.index }} then value end)
            as {{ prefix }}_{{ rank }}_{{ time }}
        {%- endfor %}
        {%- endfor %}
    from ranked
    where place <= {{ ranks | length }}
    group by {{ keys }}
{%- endmacro %}


{# Aggregate: the mean of the prices that are known. Unlike avg, it ignores the order of rows. #}
{% macro reorder_mean_price(price) -%}
    nullif({{ amount_sum(price) }}, 0) / nullif(count({{ price }}), 0)
{%- endmacro %}
