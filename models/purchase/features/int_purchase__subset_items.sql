-- One row per item and category that the log's events on P have. No rows where P is every item.
select distinct
    item_key,
    category_key
from {{ ref('purchase_subset_events') }}
where (select count(*) from {{ ref('stg_purchase__subset') }}) > 0
