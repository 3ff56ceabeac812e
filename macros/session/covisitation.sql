{# One co-visitation matrix, as an aggregate over `pairs`: the summed weight of those at most `hours` apart.
   The weight is an integer, so the sum is exact. #}
{% macro covisitation(hours, weight) -%}
    cast(sum(case when ms_apart <= {{ hours * 3600000 }} then {{ weight }} else 0 end) as int)
{%- endmacro %}


{# How much interest an event shows. A cart outweighs an order, since what was ordered is rarely wanted again. #}
{% macro type_weight(event_type) -%}
    case {{ event_type }} when 'carts' then 6 when 'orders' then 3 else 1 end
{%- endmacro %}
