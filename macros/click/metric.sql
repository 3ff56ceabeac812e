{# F1 over impressions, by `unit`. Both sides have impression_key and clicked.
   The scoreboard and `nextbuy score` use it. #}
{% macro click_tally(predicted, actual, methods, unit='impression_key') %}
with flagged as (select * from {{ predicted }} where clicked = 1),

clicks as (select * from {{ actual }} where clicked = 1)

select
    *,
    {{ pooled_f1() }}
from ({{ set_tally('flagged', 'clicks', methods, unit, ['impression_key']) }}) as tallied
{% endmacro %}
