{# For `nextbuy check`: the statements that remove what a fold may not see. The labels of its last day go in both modes.
   Without look-ahead so does everything after that day's middle impression, from staging and from `seen_all`,
   the copy of the fold that the check compares with. #}
{% macro click_hide(fold_id) %}
    {% set impressions = ref('stg_click__impressions') %}
    create temporary table hidden as
    select folds.last_day, median(impressions.instant_ms) as after_ms
    from {{ ref('click_folds') }} as folds
    inner join {{ impressions }} as impressions on folds.last_day = impressions.day_key
    where folds.fold_id = {{ fold_id }}
    group by folds.last_day;

    update {{ impressions }} set clicked = clicked * 0, click_ms = null from hidden where day_key >= hidden.last_day;

    {% if not click_looks_ahead() %}
        delete from seen_all using hidden where moment_key > hidden.after_ms;
        delete from {{ impressions }} using hidden where instant_ms > hidden.after_ms;
    {% endif %}
{% endmacro %}
