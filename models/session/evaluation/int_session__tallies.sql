-- One row per validate or test fold, method, session and objective: items hit, listed and wanted.
{{ config(tags=['backtest']) }}

with actual as (select * from {{ ref('int_session__labels') }} where role != 'train'),

-- A list with nothing to find neither gains nor loses any recall.
predicted as (
    select lists.*
    from {{ ref('int_session__backtest_lists') }} as lists
    semi join actual on lists.session_key = actual.session_key and lists.objective = actual.objective
),

methods as (select distinct method from {{ ref('int_session__backtest_lists') }}),

profiles as (select * from {{ ref('int_session__profiles') }} where is_backtest),

visits as (select distinct session_key, is_next_visit from {{ ref('int_session__hidden_events') }}),

tallies as ({{ session_tally('predicted', 'actual', 'methods') }})

select
    tallies.*,
    case
        when visits.is_next_visit then 'next visit'
        else concat(
            case when not visits.is_next_visit then 'open session, ' else '' end,
            case
                when profiles.events = 1 then 'one event seen'
                when profiles.events < 5 then '2 to 4 events seen'
                when profiles.events < 20 then '5 to 19 events seen'
                else '20 or more events seen'
            end
        )
    end as segment
from tallies
inner join profiles on tallies.unit_key = profiles.session_key
inner join visits on tallies.unit_key = visits.session_key
