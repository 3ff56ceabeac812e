-- One row per number of events that a session has. A test file's sessions are left out, as they may be cut.
select
    events,
    count(*) as sessions,
    {{ ratio('count(*)', 'sum(count(*)) over ()') }} as share,
    {{ ratio('sum(end_ms - start_ms)', 'count(*) * 60000') }} as mean_minutes
from {{ ref('stg_session__sessions') }}
where not is_test
group by events
