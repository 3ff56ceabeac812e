-- One row per category: activity up to the cutoff.
select
    {{ id_of('categories.category_key') }} as category_id,
    categories.category_views_all as views,
    categories.category_favorites_all as favorites,
    categories.category_carts_all as carts,
    categories.category_buys_all as buys,
    {{ ratio('categories.category_buys_all', 'categories.category_views_all') }} as buys_per_view
from {{ ref('int_purchase__category_features') }} as categories
{{ join_ids('purchase', 'categories.category_key') }}
where categories.fold_id = 0
