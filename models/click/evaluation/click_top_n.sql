with ranked as (select * from {{ ref('int_click__lists') }} where role = 'test'),

actual as (
    select distinct fold_id, user_key, item_key
    from {{ ref('click_features') }}
    where role = 'test' and label = 1
)

{{ top_n_quality('click', 'ranked', 'actual', ['user_key', 'item_key']) }}
