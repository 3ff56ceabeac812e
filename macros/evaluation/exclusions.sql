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

select
    user_key, item_key, category_key, order_key, session_key, instant_ms, day, sequence, kind,
    set_aside = 'excluded user' as is_of_excluded_user
from events
where
    set_aside in ('excluded user', 'excluded item')
    and {{ 'true' if setting('nextbuy_exclude_users') or setting('nextbuy_exclude_items') else 'false' }}
{% endmacro %}


{# Model: what each run that predicted had excluded, and a row of the kind `run` for the run itself. #}
{% macro past_exclusions(task) %}
{{ keep_history() }}
-- depends_on: {{ ref(task ~ '_history') }}

select {{ run_time() }} as recorded_at, kind, id from {{ ref('stg_' ~ task ~ '__excluded_ids') }}
union all
select {{ run_time() }}, 'run', null
{% endmacro %}


{# The ids that were excluded for each fold_id of `predictions`, at its predicted_at.
   A prediction from before the first record takes that record. #}
{% macro excluded_then(task, predictions) %}
select made.fold_id, exclusions.kind, exclusions.id
from (
    select predictions.fold_id, min(runs.recorded_at) as recorded_at
    from {{ predictions }} as predictions
    inner join {{ ref('int_' ~ task ~ '__past_exclusions') }} as runs
        on runs.kind = 'run' and coalesce(runs.recorded_at >= predictions.predicted_at, true)
    group by predictions.fold_id
) as made
inner join {{ ref('int_' ~ task ~ '__past_exclusions') }} as exclusions on made.recorded_at = exclusions.recorded_at
{% endmacro %}
