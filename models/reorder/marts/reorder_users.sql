-- One row per user with an order to predict: habits and favourite products so far.
with targets as (
    select * from {{ ref('int_reorder__targets') }}
    where role = 'predict'
),

users as (select * from {{ ref('int_reorder__user_features') }}),

pairs as (select * from {{ ref('int_reorder__pair_features') }}),

products as (select * from {{ ref('stg_reorder__products') }}),

favourites as (
    select
        {% for rank in [1, 2, 3] %}
            max(products.product_id) filter (where pairs.pair_favourite_rank = {{ rank }}) as id_{{ rank }},
            max(products.product_name) filter (where pairs.pair_favourite_rank = {{ rank }}) as name_{{ rank }},
        {% endfor %}
        pairs.fold_id,
        pairs.user_key
    from pairs
    inner join products on pairs.item_key = products.item_key
    where pairs.pair_favourite_rank <= 3
    group by pairs.fold_id, pairs.user_key
)

select
    targets.user_id,
    users.user_orders as orders,
    users.user_products as products,
    users.user_basket_mean as basket_mean,
    users.user_gap_mean as gap_mean,
    users.user_reorder_rate as reorder_rate,
    favourites.id_1 as favourite_1_id,
    favourites.name_1 as favourite_1_name,
    favourites.id_2 as favourite_2_id,
    favourites.name_2 as favourite_2_name,
    favourites.id_3 as favourite_3_id,
    favourites.name_3 as favourite_3_name
from targets
inner join users on targets.fold_id = users.fold_id and targets.user_key = users.user_key
left join favourites on targets.fold_id = favourites.fold_id and targets.user_key = favourites.user_key
