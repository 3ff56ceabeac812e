{# The folds that a long log gives, the live one included. #}
{% macro most_folds(task) %}
    {% set labelled = whole_setting(task ~ '_train_folds') + 2 * whole_setting(task ~ '_eval_folds') %}
    {{ return(1 if setting('nextbuy_predict_only') else 1 + labelled) }}
{% endmacro %}


{# Model body: folds that step back from the log's cutoff, one horizon at a time, by the task's settings horizon,
   eval_folds and train_folds. `days` has each `day` of the log and whether it `may_label`. #}
{% macro time_folds(task, days) %}
{%- set horizon = whole_setting(task ~ '_horizon') %}
{%- set eval_folds = whole_setting(task ~ '_eval_folds') %}
{%- set train_folds = whole_setting(task ~ '_train_folds') %}
with calendar as (select * from {{ ref('stg_log__calendar') }}),

periods as (
    select
        steps.n as fold_id,
        calendar.cutoff_day - steps.n * {{ horizon }} as cutoff_day,
        calendar.first_day,
        calendar.last_day
    from calendar
    cross join {{ numbers(4 * most_folds(task) - 3) }} as steps
),

-- A labelled fold needs as much history as it has to predict, all its days inside the log, and none that may not label.
usable as (
    select
        periods.fold_id,
        periods.cutoff_day,
        row_number() over (order by periods.fold_id) as place,
        count(*) over () as available
    from periods
    inner join {{ days }} as days on days.day between periods.cutoff_day and periods.cutoff_day + {{ horizon - 1 }}
    where
        periods.fold_id > 0
        and periods.cutoff_day between periods.first_day + {{ horizon }} and periods.last_day - {{ horizon - 1 }}
    group by periods.fold_id, periods.cutoff_day
    having bool_and(days.may_label)
),

-- One fold validates; a second trains; only a third can test. Beyond that, half are for training.
sized as (
    select
        *,
        least({{ eval_folds }}, greatest(1, {{ quotient('available', 4) }})) as validate_folds,
        case when available < 3 then 0 else validate_folds end as test_folds
    from usable
),

folds as (
    select
        fold_id,
        cutoff_day,
        case
            when place <= test_folds then 'test'
            when place <= test_folds + validate_folds then 'validate'
            else 'train'
        end as role
    from sized
    where place <= test_folds + validate_folds + {{ train_folds }}

    union all

    select
        fold_id,
        cutoff_day,
        'predict' as role
    from periods
    where fold_id = 0
)

select
    fold_id,
    role,
    {{ date_of_day('cutoff_day') }} as first_date,
    {{ date_of_day('cutoff_day') }} + {{ horizon - 1 }} as last_date,
    cutoff_day,
    cutoff_day + {{ horizon - 1 }} as last_day
from folds
{% endmacro %}
