{# Makes a model a history table: kept from run to run, even by --full-refresh.
   New rows replace the old ones that have the same `key`; with no key they are added. #}
{% macro keep_history(key=none, tags=[]) %}
    {{ config(
        materialized='incremental', full_refresh=false, on_schema_change='append_new_columns',
        incremental_strategy='append', tags=['history'] + tags
    ) }}
    {% if key %}
        {{ replace_by_key(key) }}
    {% endif %}
{% endmacro %}


{# Whether this history table exists already. dbt's `is_incremental` is never true of the one on Spark. #}
{% macro has_history() %}
    {{ return(execute and load_cached_relation(this) is not none) }}
{% endmacro %}


{# When this run began, in UTC. #}
{% macro run_time() -%}
    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}'
{%- endmacro %}


{# Model body: the last day whose labels the model has seen, from a `day` column of `rows`.
   What a saved model says about an earlier day is no prediction, and is not kept. #}
{% macro last_fitted_day(rows, day) %}
{{ config(tags=['learned']) }}
select coalesce(max({{ day }}), 0) as last_day from {{ rows }}
{% endmacro %}


{# In the history of a task on the log, keyed by first_date and last_date: the `live` fold, if its prediction is to be
   kept. It is not if the model has learned from its days, or if the period has one already and is no longer to come. #}
{% macro period_to_keep(live, last_fitted_day) %}
{%- set hours = ref('stg_log__hours') %}
select live.fold_id, live.first_date, live.last_date
from {{ live }} as live
{%- if has_history() %}
left join (select distinct first_date, last_date from {{ this }}) as kept
    on live.first_date = kept.first_date and live.last_date = kept.last_date
{%- endif %}
where
    live.cutoff_day > {{ last_fitted_day }}
    {%- if has_history() %}
    and (
        kept.first_date is null
        or not (
            live.first_date < (select max(later.first_date) from {{ this }} as later)
            {%- if given_cutoff('log') %}
            -- With a cutoff, the log may go on to show what happened.
            or live.last_day <= (select max(hours.day) from {{ hours }} as hours)
            {%- endif %}
        )
    )
    {%- endif %}
{% endmacro %}


{# A digest of the SQL behind a task: its models, and every macro of this project. #}
{% macro sql_hash(task) %}
    {% set texts, folders = [], [['nextbuy', task], ['nextbuy', source_of(task)]] %}
    {% if execute %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' and node.fqn[:2] in folders %}
            {% do texts.append(node.raw_code) %}
        {% endfor %}
        {% for shared in nextbuy.values() %}
            {% do texts.append(shared.macro.macro_sql) %}
        {% endfor %}
    {% endif %}
    {{ return(local_md5(texts | sort | join)[:12]) }}
{% endmacro %}


{# Model: the chosen method's resampled validation scores, for every run. Runs are comparable where
   `labels_checksum` agrees, which it does when they were validated on the same labels. #}
{% macro run_resamples(task) %}
{{ keep_history(tags=['backtest']) }}

select
    '{{ invocation_id }}' as run_id,
    {% if has_history() %}(select coalesce(max(run_number), 0) from {{ this }}) + {% endif %}1 as run_number,
    cast(sum(scores.actual * (scores.resample + 1)) over () as bigint) as labels_checksum,
    scores.resample,
    scores.score
from {{ ref('int_' ~ task ~ '__resamples') }} as scores
inner join {{ ref('int_' ~ task ~ '__choice') }} as choice on scores.method = choice.method
where scores.role = 'validate'
{% endmacro %}


{# Model: one more row for each run, with its change on the validate folds from the run before. #}
{% macro runs(task) %}
{{ keep_history(tags=['backtest']) }}

with resamples as (select * from {{ ref('int_' ~ task ~ '__run_resamples') }}),

changes as (
    select
        max(case when latest.resample = 0 then latest.score - earlier.score end) as change,
        {{ interval_of('latest.score - earlier.score', 'change') }}
    from resamples as latest
    inner join resamples as earlier
        on
            latest.run_number = earlier.run_number + 1
            and latest.resample = earlier.resample
            and latest.labels_checksum = earlier.labels_checksum
    where latest.run_id = '{{ invocation_id }}'
),

scores as (
    select
        max(case when role = 'validate' then score end) as validate_score,
        max(case when role = 'test' then score end) as test_score
    from {{ ref(task ~ '_scoreboard') }}
    where chosen
)

select
    '{{ invocation_id }}' as run_id,
    {{ run_time() }} as started_at,
    '{{ sql_hash(task) }}' as sql_hash,
    settings.settings,
    choice.method,
    scores.validate_score,
    scores.test_score,
    changes.change,
    changes.change_low,
    changes.change_high,
    {{ is_simulated(task) }} as simulated
from {{ ref('int_' ~ task ~ '__choice') }} as choice
cross join {{ ref('int_settings') }} as settings
cross join scores
cross join changes
{% endmacro %}


{# The end of <task>_outcomes: how each past prediction really did. `made` has a fold_id and the columns `about` for
   each prediction that can be judged, and `tallies` compares it with what happened. `key` identifies a prediction.
   A log that shows less of the `evidence` than a kept row knows less, and leaves that row as it is.
   `standing` is SQL for the kept rows that this holds for, if not all. #}
{% macro outcomes(task, made, tallies, key, about, evidence=none, standing=none) %}
{{ keep_history(key=key) }}
select judged.*
from (
    select
        {%- for column in key + about %}
        made.{{ column }},
        {%- endfor %}
        scores.score,
        scores.precision,
        scores.recall,
        coalesce(scores.hits, 0) as hits,
        coalesce(scores.predicted, 0) as predicted,
        coalesce(scores.actual, 0) as actual,
        {{ is_simulated(task) }} as simulated
    from {{ made }} as made
    left join ({{ summarise(tallies, ['fold_id']) }}) as scores on made.fold_id = scores.fold_id
) as judged
{%- if has_history() and evidence %}
anti join {{ standing or this }} as kept
    on {% for column in key %}judged.{{ column }} = kept.{{ column }} and {% endfor %}
    judged.{{ evidence }} < kept.{{ evidence }}
{%- endif %}
{% endmacro %}
