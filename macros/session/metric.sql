{# OTTO's labels from the events that came after a cut: the first click, and every cart and order. #}
{% macro session_labels(events) %}
select distinct
    fold_id,
    session_key,
    event_type as objective,
    item_key
from (
    select *, row_number() over (partition by fold_id, session_key, event_type order by position) as place
    from {{ events }}
) as numbered
where event_type != 'clicks' or place = 1
{% endmacro %}


{# OTTO's metric, by session and objective: hits among a list's first 20, over its labels up to 20.
   Both the scoreboard and `nextbuy score` use it. #}
{% macro session_tally(predicted, actual, methods) %}
{%- set listed -%}
    (select distinct fold_id, method, session_key, objective, item_key from {{ predicted }} where position <= 20)
{%- endset %}
{%- set wanted -%}
    (select distinct fold_id, session_key, objective, item_key from {{ actual }} where item_key is not null)
{%- endset %}
select
    fold_id,
    method,
    unit_key,
    hits,
    predicted,
    actual,
    objective as part,
    cast(case objective when 'clicks' then 0.1 when 'carts' then 0.3 when 'orders' then 0.6 end as double) as weight,
    cast(hits as double) as numerator,
    cast(least(20, actual) as double) as denominator
from (
    {{ set_tally(listed, wanted, methods, 'session_key', ['session_key', 'objective', 'item_key'], by=['objective']) }}
) as tallied
{% endmacro %}
