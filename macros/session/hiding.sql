{# For `nextbuy check`: the statements that remove what a fold may not see. In OTTO's layout that is all after the
   cutoff but the visible starts. In an own log each session has its own cut, so the log is ended at the fold's middle
   cut, and only the sessions cut by then are compared. #}
{% macro session_hide(fold_id) %}
    {% set events, sessions = ref('stg_session__events'), ref('stg_session__sessions') %}
    {% set cut_events, targets = ref('stg_session__cut_events'), ref('int_session__targets') %}
    create temp table hidden as
    select coalesce(
        (select quantile_disc(cut_ms, 0.5) from {{ targets }} where fold_id = {{ fold_id }}),
        (select cutoff_ms from {{ ref('session_folds') }} where fold_id = {{ fold_id }})
    ) as from_ms;

    delete from {{ targets }} using hidden where cut_ms > from_ms;
    delete from seen_all where session_key not in (select session_key from {{ targets }} where fold_id = {{ fold_id }});
    delete from {{ cut_events }} where is_hidden or not is_backtest;

    delete from {{ events }} as events using hidden
    where instant_ms >= from_ms and not exists (
        select 1 from {{ cut_events }} as cut
        where cut.session_key = events.session_key and cut.position = events.position
    );
    -- A cut after an event may fall within one instant, as in a log of dates alone.
    delete from {{ events }} as events using {{ ref('int_session__event_cuts') }} as cuts
    where events.session_key = cuts.session_key and events.position > cuts.last_position
        and cuts.session_key in (select session_key from seen_all);

    delete from {{ sessions }} using hidden, {{ ref('stg_session__traits') }}
    where start_ms >= from_ms and not is_contest;
    update {{ sessions }} set events = 1, end_ms = start_ms from hidden
    where end_ms >= from_ms or session_key in (
        select session_key from {{ ref('int_session__event_cuts') }} semi join seen_all using (session_key)
    )
{% endmacro %}
