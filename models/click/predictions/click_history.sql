-- One row per impression ever predicted. A log's own row numbers change, so user, item and time identify it.
{{ keep_history(key=['user_id', 'item_id', 'instant_ms']) }}

with answers as (
    select day_key, user_key, item_key, instant_ms, max(target) as target
    from {{ ref('int_click__answers') }}
    where set_aside is null
    group by day_key, user_key, item_key, instant_ms
)

select
    {{ date_of_day('answers.day_key') }} as date,
    choice.method,
    '{{ click_mode() }}' as mode,
    {{ id_of('answers.user_key') }} as user_id,
    {{ id_of('answers.item_key') }} as item_id,
    answers.instant_ms,
    answers.target
from answers
cross join {{ ref('int_click__choice') }} as choice
{{ join_ids('click', 'answers.user_key') }}
{{ join_ids('click', 'answers.item_key') }}
