-- One row per past prediction of which some orders have since been placed: how it really did.
{{ keep_history(key=['predicted_at']) }}

with history as (select * from {{ ref('reorder_history') }}),

orders as (select * from {{ ref('stg_reorder__orders') }}),

lines as (select * from {{ ref('stg_reorder__lines') }}),

products as (select * from {{ ref('stg_reorder__products') }}),

asked as (select distinct predicted_at, method, user_id, previous_order from history),

known as (
    select
        orders.user_key,
        {{ id_of('orders.user_key') }} as user_id,
        orders.order_mark,
        orders.order_number
    from orders
    {{ join_ids('reorder', 'orders.user_key') }}
),

placed as (
    select asked.*, orders.user_key, orders.order_number
    from asked
    inner join known on asked.user_id = known.user_id and asked.previous_order = known.order_mark
    inner join orders on known.user_key = orders.user_key and known.order_number + 1 = orders.order_number
    where not orders.is_to_predict
),

-- Each prediction's time stands for the fold, and the product's id for its key, which may change with DuckDB's version.
actual as (
    select placed.predicted_at as fold_id, placed.user_key, products.product_id as item_key
    from placed
    left join lines
        on placed.user_key = lines.user_key and placed.order_number = lines.order_number and lines.purchase_number > 1
    left join products on lines.item_key = products.item_key
),

offers as (
    select
        history.predicted_at as fold_id,
        placed.user_key,
        history.product_id as item_key,
        history.submitted,
        history.rank
    from history
    inner join placed on history.user_id = placed.user_id and history.previous_order = placed.previous_order
),

predicted as (
    select 'basket' as method, * from offers
    where submitted
    union all
    select 'list' as method, * from offers
    where rank is not null
),

methods as (
    select 'basket' as method
    union all
    select 'list' as method
),

tallies as ({{ reorder_tally('predicted', 'actual', 'methods', unit='user_key') }}),

scores as ({{ summarise('tallies', ['fold_id', 'method']) }}),

sizes as (
    select predicted_at, method, count(*) as orders from placed
    group by predicted_at, method
),

reorders as (
    select fold_id, count(item_key) as reorders from actual
    group by fold_id
)

select
    sizes.predicted_at,
    sizes.method,
    sizes.orders,
    basket.score,
    basket.precision,
    basket.recall,
    list.precision as top_n_precision,
    {{ ratio('list.hits', 'reorders.reorders') }} as top_n_recall,
    {{ is_simulated('reorder') }} as simulated
from sizes
inner join scores as basket on sizes.predicted_at = basket.fold_id and basket.method = 'basket'
inner join scores as list on sizes.predicted_at = list.fold_id and list.method = 'list'
inner join reorders on sizes.predicted_at = reorders.fold_id
{% if is_incremental() %}
    -- A log that has dropped its oldest days knows less than the row already kept.
    left join {{ this }} as kept on sizes.predicted_at = kept.predicted_at
    where sizes.orders >= coalesce(kept.orders, 0)
{% endif %}
