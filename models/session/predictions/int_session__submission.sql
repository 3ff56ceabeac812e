-- One row per session to predict for and objective, with its items as one text.
{{ partition_by('session_key', of='int_session__targets', fan_out=120) }}

select
    lists.session_key,
    lists.objective,
    {{ join_text(id_of('lists.item_key'), 'lists.position') }} as labels
from {{ ref('int_session__live_lists') }} as lists
{{ join_ids('session', 'lists.item_key') }}
where lists.position <= 20
group by lists.session_key, lists.objective
