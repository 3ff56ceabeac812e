-- One row per impression ever predicted. A log's own row numbers change, so user, item and time identify it.
-- A prediction is replaced only while no label of its day has been seen.
{{ keep_history(key=['user_id', 'item_id', 'instant_ms']) }}

with answers as (
    select day_key, user_key, item_key, instant_ms, max(target) as target
    from {{ ref('int_click__answers') }}
    where set_aside is null
    group by day_key, user_key, item_key, instant_ms
),

labels_seen as (
    select
        fitted.last_day as by_model,
        coalesce(calendar.last_labelled_day, 0) as in_log
    from {{ ref('int_click__fitted') }} as fitted
    cross join {{ ref('stg_click__calendar') }} as calendar
),

-- What the model learned from a longer log than this one is no prediction.
made as (
    select
        {{ date_of_day('answers.day_key') }} as date,
        {{ id_of('answers.user_key') }} as user_id,
        {{ id_of('answers.item_key') }} as item_id,
        answers.instant_ms,
        answers.target,
        answers.day_key > labels_seen.in_log as is_before_labels
    from answers
    inner join labels_seen on answers.day_key > labels_seen.by_model or labels_seen.by_model <= labels_seen.in_log
    {{ join_ids('click', 'answers.user_key') }}
    {{ join_ids('click', 'answers.item_key') }}
)

select
    made.date,
    choice.method,
    '{{ click_mode() }}' as mode,
    made.user_id,
    made.item_id,
    made.instant_ms,
    made.target
from made
cross join {{ ref('int_click__choice') }} as choice
{% if has_history() %}
    left join {{ this }} as kept
        on made.user_id = kept.user_id and made.item_id = kept.item_id and made.instant_ms = kept.instant_ms
    where
        kept.date is null
        or (made.is_before_labels and made.date >= (select max(latest.date) from {{ this }} as latest))
{% endif %}
