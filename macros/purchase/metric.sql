{# F1 over distinct pairs, by user. Both the scoreboard and `nextbuy score` use it. #}
{% macro purchase_tally(predicted, actual, methods) %}
select
    *,
    {{ pooled_f1() }}
from ({{ set_tally(predicted, actual, methods, 'user_key', ['user_key', 'item_key']) }}) as tallied
{% endmacro %}
