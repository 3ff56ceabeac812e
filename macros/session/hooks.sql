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


{# For `nextbuy check`: the statements that remove what the backtest may not see. Its folds share one cutoff. #}
{% macro session_hide(fold_id) %}
    {% set cutoff %}(select cutoff_ms from {{ ref('session_folds') }} where fold_id = {{ fold_id }}){% endset %}
    {% set cut_events = ref('stg_session__cut_events') %}
    {% set hidden_events %}
        delete from {{ ref('stg_session__events') }} as events
        where instant_ms >= {{ cutoff }} and not exists (
            select 1 from {{ cut_events }} as cut
            where cut.is_backtest and cut.session_key = events.session_key and cut.position = events.position
        )
    {% endset %}
    {{ return([
        'delete from ' ~ cut_events ~ ' where is_hidden or not is_backtest',
        hidden_events,
        'update ' ~ ref('stg_session__sessions') ~ ' set events = 1, end_ms = start_ms where end_ms >= ' ~ cutoff
    ]) }}
{% endmacro %}
