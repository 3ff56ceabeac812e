{# A prediction is judged on what really happened, less what was excluded when it was made. Exclusions that came later
   do not change its truth. #}

{# Model: the users and items that the settings exclude, by their ids. #}
{% macro excluded_ids(task) %}
{%- for kind in ['user', 'item'] %}
select distinct '{{ kind }}' as kind, {{ id_of('excluded.' ~ kind ~ '_key') }} as id
from {{ raw_input(task, 'excluded_' ~ kind ~ 's') }} as excluded
{{ join_ids(task, 'excluded.' ~ kind ~ '_key') }}
{{ 'union all' if not loop.last }}
{%- endfor %}
{% endmacro %}


{# Model: the events that only the settings keep out. Without such a setting the log is not read. #}
{% macro excluded_events(task) %}
with events as ({{ labelled_events(task) }})

select user_key, item_key, order_key, session_key, instant_ms, day, kind, {{ amount_sum('revenue') }} as revenue
from events
where
    set_aside in ('excluded user', 'excluded item')
    and {{ 'true' if setting('nextbuy_exclude_users') or setting('nextbuy_exclude_items') else 'false' }}
group by all
{% endmacro %}


{# Model: what each run that predicted had excluded, and a row of the kind `run` for the run itself. #}
{% macro past_exclusions(task) %}
{{ keep_history() }}
-- depends_on: {{ ref(task ~ '_history') }}

select {{ run_time() }} as recorded_at, kind, id from {{ staged(task, 'excluded_ids') }}
union all
select {{ run_time() }}, 'run', null
{% endmacro %}


{# The `rows` (fold_id, user_id, item_id and any more) that were not excluded when their prediction was made.
   `predictions` has fold_id and predicted_at. One from before the first record takes that record. #}
{% macro not_excluded_then(task, rows, predictions) %}
with records as (select * from {{ ref('int_' ~ task ~ '__past_exclusions') }}),

in_force as (
    select predictions.fold_id, min(runs.recorded_at) as recorded_at
    from {{ predictions }} as predictions
    inner join records as runs on runs.kind = 'run' and coalesce(runs.recorded_at >= predictions.predicted_at, true)
    group by predictions.fold_id
),

excluded as (select * from in_force inner join records using (recorded_at))

select happened.*
from {{ rows }} as happened
anti join excluded as users on happened.fold_id = users.fold_id and users.kind = 'user' and happened.user_id = users.id
anti join excluded as items on happened.fold_id = items.fold_id and items.kind = 'item' and happened.item_id = items.id
{% endmacro %}
