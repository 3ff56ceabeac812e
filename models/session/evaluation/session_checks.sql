-- One row per finding about the data.
{% set hours = whole_setting('session_active_hours') %}

with left_out as (select set_aside as reason, events from {{ ref('stg_session__census') }}),

days as (select * from {{ ref('stg_session__census') }} where set_aside is null),

sessions as (select * from {{ ref('stg_session__sessions') }}),

live as (select * from {{ ref('stg_session__cutoffs') }} where not is_backtest),

traits as (select * from {{ ref('stg_session__traits') }}),

targets as (select * from {{ ref('int_session__targets') }} where role = 'predict'),

labels as (select * from {{ ref('int_session__labels') }} where role = 'test')

{{ reading_checks('session', 'left_out') }}

union all

select
    'data used', 'headline', count(*),
    concat(
        'Using ', count(*), ' sessions of ', count(distinct user_key), ' known users, ',
        (select count(*) from {{ ref('int_session__items') }} where not is_backtest), ' items and ',
        (select coalesce(sum(days.events), 0) from days where days.event_type = 'orders'), ' purchases.'
    )
from sessions

union all

{{ day_gap_check('days') }}

union all

select
    'period', 'headline', count(*),
    concat(
        'The log runs from ', (select {{ date_of_day('min(days.day)') }} from days),
        ' to ', (select {{ date_of_day('max(days.day)') }} from days),
        '. Predicting for the ', count(*),
        case
            when bool_or(traits.has_test_file) then ' sessions of the test file.'
            when bool_or(traits.is_contest) then ' sessions active in its last {{ hours }} hours.'
            else concat(
                ' visitors active in its last {{ hours }} hours: the rest of ',
                count_if(targets.is_open), ' sessions that may still be open, ',
                'and the next visit after ', count_if(not targets.is_open), ' that have ended.'
            )
        end
    )
from targets
cross join traits

union all

select
    'ended anonymous sessions', 'warning', count(*),
    concat(
        count(*), ' sessions of the last {{ hours }} hours are not predicted for: they have no user, ',
        'and ended over {{ whole_setting("session_gap_minutes") }} minutes before the log does.'
    )
from sessions
inner join live on sessions.end_ms >= live.cutoff_ms - {{ hours * 3600000 }}
inner join traits on not traits.is_contest
anti join targets on sessions.session_key = targets.session_key
where sessions.user_key is null
having count(*) > 0

union all

select
    'lasting session ids', 'info', 1,
    'Session ids often come back after long pauses, so each is taken as a visitor who may return.'
from traits
where ids_outlast_visits and not is_contest

union all

select
    'whole test sessions', 'warning', 1,
    concat(
        'The test sessions are whole, so each was cut at a random event; session_outcomes scores the submission on ',
        'what followed. Do not score it against the labels of the contest, which cut them elsewhere.'
    )
from live
where cuts_sessions and has_test_file

union all

select
    'objectives without labels', 'warning', count(*),
    concat(
        'The test fold has no labels for ', {{ join_text('objective', 'objective', ' or ') }},
        ', so the score leaves them out and rescales the other weights.'
    )
from {{ session_objectives() }}
where objective not in (select labels.objective from labels) and exists (select 1 from labels)
having count(*) > 0

union all

select
    'stray times', 'warning', count(*),
    concat(count(*), ' sessions end long after the rest of the log, and are not predicted for.')
from sessions
inner join live on sessions.end_ms >= live.cutoff_ms
having count(*) > 0

union all

select
    'derived sessions', 'info', count(*),
    concat(count(*), ' sessions were derived from pauses of over {{ whole_setting("session_gap_minutes") }} minutes.')
from sessions
where is_derived
having count(*) > 0

union all

select
    'sessions with several users', 'warning', count(*),
    concat(count(*), ' session ids belong to several users. Each is taken as one session.')
from sessions
where has_several_users
having count(*) > 0

union all

{{ listed_id_check('session', ref('int_session__items')) }}
