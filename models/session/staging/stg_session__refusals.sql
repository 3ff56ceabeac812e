-- One row per reason why the log cannot be used. Any row stops the build.
{{ config(post_hook="{{ nextbuy.refuse_on(this) }}") }}
{% set max_events = whole_setting('session_max_events') %}

with sessions as (select * from {{ ref('stg_session__sessions') }}),

instants as (
    select count(*) as events
    from {{ ref('stg_session__sessionized') }}
    where sequence is null
    group by session_key, instant_ms
)

select 'The log has no usable events.' as refusal
from sessions
having count(*) = 0

union all

select
    min(concat(
        'Session ', {{ session_id('sessions') }}, ' has ', sessions.events,
        ' events, past the limit of {{ max_events }}. ',
        'Remove it from the log, leave out its user with --set exclude_users=[ID], ',
        'or raise --set max_events.'
    )) as refusal
from sessions
{{ join_session_ids('sessions') }}
where sessions.events > {{ max_events }}
having count(*) > 0

union all

select
    concat(
        'Most events have the same time as the one before them in their session, so their order is unknown. ',
        'Name the column that orders them with --column sequence=NAME.'
    ) as refusal
from instants
having 2 * sum(events - 1) > (select sum(sessions.events - 1) from sessions)
