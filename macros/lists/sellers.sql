{# Model body: one row per fold and item that has been bought, by how well it sells now.
   `purchases` has a row per fold_id, user_key, item_key and occasion, with its `age` in days before the cutoff,
   and the item's columns `carry`. The shelf is what the neighbours model knows and suggests.
   `trend` is high where most buyers are recent. #}
{% macro ranked_sellers(purchases, carry=[]) %}
select
    *,
    popularity_rank <= {{ whole_setting('nextbuy_best_sellers') }} and month_buyers > 0 as is_best_seller,
    shelf_rank <= {{ whole_setting('nextbuy_shelf_size') }} as is_on_shelf
from (
    select
        fold_id,
        item_key,
        {% for column in carry %}{{ column }}, {% endfor %}
        cast(buyers as int) as buyers,
        cast(month_buyers as int) as month_buyers,
        cast(sqrt((week_sales / 1000 + 0.5) / (buyers + 2)) as float) as trend,
        cast({{ ratio('week_sales', 'sum(week_sales) over (partition by fold_id)') }} as float) as share_of_sales,
        cast(row_number() over (
            partition by fold_id order by month_buyers desc, greatest(last_age, 28) asc, item_key asc
        ) as int) as popularity_rank,
        cast(row_number() over (partition by fold_id order by quarter_sales desc, item_key asc) as int) as shelf_rank
    from (
        select
            fold_id,
            item_key,
            {% for column in carry %}max({{ column }}) as {{ column }}, {% endfor %}
            min(age) as last_age,
            count(distinct user_key) as buyers,
            count(distinct case when age <= 28 then user_key end) as month_buyers,
            sum({{ faded('age', 7) }}) as week_sales,
            sum({{ faded('age', 45) }}) as quarter_sales
        from {{ purchases }}
        group by fold_id, item_key
    ) as sold
) as ranked
{% endmacro %}


{# The weight of something `age` days old that halves every `days`, in thousandths so that sums are exact. #}
{% macro faded(age, days) -%}
    cast(floor(1000 * power(0.5, ({{ age }}) / {{ days }}.0)) as int)
{%- endmacro %}
