{# The contest's metric: F1 for each order that has an answer, each order counting once. A null item_key is None. #}
{% macro reorder_tally(predicted, actual, methods, unit='order_key') %}
select
    compared.*,
    'all' as part,
    cast(1 as double) as weight,
    {{ ratio('2 * compared.hits', 'compared.predicted + compared.actual') }} as numerator,
    cast(1 as double) as denominator
from ({{ set_tally(predicted, actual, methods, unit, [unit, 'item_key']) }}) as compared
where compared.actual > 0
{% endmacro %}


{# For `nextbuy check`: the statements that remove what a fold may not see. That is the products of each user's target
   order and later ones, the times of the later ones, and the target's own time where the fold does not know it. #}
{% macro reorder_hide(fold_id) %}
    {% set orders = ref('stg_reorder__orders') %}
    {% set fold = ' from ' ~ ref('reorder_folds') ~ ' where fold_id = ' ~ fold_id %}
    {% set hidden = '(user_key, order_number) in (select user_key, order_number from ' ~ orders
        ~ ' where orders_back <= (select orders_back' ~ fold ~ '))' %}
    {{ return([
        'delete from ' ~ ref('stg_reorder__lines') ~ ' where ' ~ hidden,
        'delete from ' ~ ref('stg_reorder__logged_lines') ~ ' where ' ~ hidden,
        'update ' ~ orders ~ ' set order_weekday = null, order_hour = null, gap_days = null, user_day = null'
        ~ ' where orders_back <= (select orders_back - cast(knows_time as int)' ~ fold ~ ')'
    ]) }}
{% endmacro %}
