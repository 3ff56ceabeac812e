-- One row per user and rank: the best of the items that the user has impressions to predict for.
with lists as (select * from {{ ref('int_click__lists') }} where role = 'predict')

select
    {{ id_of('lists.user_key') }} as user_id,
    lists.rank,
    {{ id_of('lists.item_key') }} as item_id,
    items.item_name,
    lists.score
from lists
left join {{ ref('stg_click__items') }} as items on lists.item_key = items.item_key
{{ join_ids('click', 'lists.user_key') }}
{{ join_ids('click', 'lists.item_key') }}
