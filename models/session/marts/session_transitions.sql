-- One row per type of event and type of the event after it in its session.
select
    previous_type as from_type,
    event_type as to_type,
    count(*) as transitions,
    {{ ratio('count(*)', 'sum(count(*)) over (partition by previous_type)') }} as share
from {{ ref('stg_session__events') }}
where previous_type is not null
group by previous_type, event_type
