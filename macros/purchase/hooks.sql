{# F1 over distinct pairs, by user. Both the scoreboard and `nextbuy score` use it. #}
{% macro purchase_tally(predicted, actual, methods) %}
select
    *,
    {{ pooled_f1() }}
from ({{ set_tally(predicted, actual, methods, 'user_key', ['user_key', 'item_key']) }}) as tallied
{% endmacro %}


{# For `nextbuy check`: the statements that remove what a fold may not see. #}
{% macro purchase_hide(fold_id) %}
    {% set hidden = 'day >= (select cutoff_day from ' ~ ref('purchase_folds') ~ ' where fold_id = ' ~ fold_id ~ ')' %}
    {{ return([
        'delete from ' ~ ref('stg_log__events') ~ ' where ' ~ hidden,
        'delete from ' ~ ref('stg_log__hours') ~ ' where ' ~ hidden,
    ]) }}
{% endmacro %}
