{# F1 over impressions, by `unit`. Both sides have impression_key and clicked.
   The scoreboard and `nextbuy score` use it. #}
{% macro click_tally(predicted, actual, methods, unit='impression_key') %}
select
    *,
    {{ pooled_f1() }}
from ({{ set_tally(
    '(select * from ' ~ predicted ~ ' where clicked = 1)', '(select * from ' ~ actual ~ ' where clicked = 1)',
    methods, unit, ['impression_key']
) }}) as tallied
{% endmacro %}


{# For `nextbuy check`: the statements that remove what a fold may not see. The labels of its last day go in both modes.
   Without look-ahead so does everything after that day's middle impression, from staging and from `seen_all`,
   the copy of the fold that the check compares with. #}
{% macro click_hide(fold_id) %}
    {% set impressions = ref('stg_click__impressions') %}
    {% set last_day = '(select last_day from ' ~ ref('click_folds') ~ ' where fold_id = ' ~ fold_id ~ ')' %}
    {% set middle = '(select median(instant_ms) from ' ~ impressions ~ ' where day_key = ' ~ last_day ~ ')' %}
    {% set hide_labels = [
        'update ' ~ impressions ~ ' set clicked = clicked * 0, click_ms = null where day_key >= ' ~ last_day
    ] %}
    {% set hide_future = [
        'delete from seen_all where moment_key > ' ~ middle,
        'delete from ' ~ impressions ~ ' where instant_ms > ' ~ middle,
    ] %}
    {{ return(hide_labels if click_looks_ahead() else hide_labels + hide_future) }}
{% endmacro %}
