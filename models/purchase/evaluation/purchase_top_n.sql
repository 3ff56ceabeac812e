with ranked as (select * from {{ ref('int_purchase__lists') }} where role = 'test'),

actual as (select * from {{ ref('purchase_truth') }} where role = 'test')

{{ top_n_quality('purchase', 'ranked', 'actual', ['user_key', 'item_key']) }}
