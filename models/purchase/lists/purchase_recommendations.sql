-- One row per user and rank: what to show each user in the period to predict.
with lists as (select * from {{ ref('int_purchase__lists') }}),

items as (select * from {{ ref('stg_log__item_names') }})

select
    {{ id_of('lists.user_key') }} as user_id,
    lists.rank,
    {{ id_of('lists.item_key') }} as item_id,
    items.item_name,
    lists.score,
    lists.source,
    lists.is_new
from lists
left join items on lists.item_key = items.item_key
{{ join_ids('purchase', 'lists.user_key') }}
{{ join_ids('purchase', 'lists.item_key') }}
where lists.fold_id = 0 and lists.rank is not null and {{ makes_the_lists('purchase', 'lists.method') }}
