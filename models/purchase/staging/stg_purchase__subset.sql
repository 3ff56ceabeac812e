-- One row per item, category and location of the item subset P. No rows where P is every item.
select distinct
    item_key,
    category_key,
    geohash
from {{ raw_input('purchase', 'items') }}
where is_subset
