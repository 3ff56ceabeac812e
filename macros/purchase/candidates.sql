{# The days within which any touch makes a pair a candidate. #}
{% macro purchase_recent_days() %}
    {{ return(whole_setting('purchase_recent_days') + whole_setting('purchase_horizon') - 1) }}
{% endmacro %}


{# What a `daily` row of int_log__pair_days adds to a pair's interest, `age` days later. A view is 1000 / age. #}
{% macro browsing_interest(age) -%}
    {{ quotient('(least(daily.views, 10) + 3 * least(daily.favorites, 1) + 10 * least(daily.carts, 1)) * 1000', age) }}
{%- endmacro %}


{# The weight of a purchase `age` days old, in thousandths so that sums are exact. It halves every 60 days. #}
{% macro habit_weight(age) -%}
    {{ faded(age, 60) }}
{%- endmacro %}


{# Whether a row of int_purchase__fold_sizes takes this user. #}
{% macro in_user_share(fold, user_key) -%}
    {{ stable_draw(fold ~ '.cutoff_day', user_key, salt='users') }} < {{ fold }}.user_share
{%- endmacro %}
