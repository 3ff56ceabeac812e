{# The mean price of a unit over the `daily` rows that have one and meet the condition. #}
{% macro unit_price(condition='true') -%}
    {{ ratio(
        amount_sum('case when ' ~ condition ~ ' then daily.revenue end'),
        amount_sum('case when ' ~ condition ~ ' and daily.revenue is not null then daily.quantity end')
    ) }}
{%- endmacro %}


{# Units per purchase, over `daily` rows. #}
{% macro units_per_buy() -%}
    {{ ratio(amount_sum('daily.quantity'), 'sum(daily.buys)') }}
{%- endmacro %}
