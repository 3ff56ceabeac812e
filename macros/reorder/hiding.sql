{# For `nextbuy check`: the statements that remove what a fold may not see. #}
{% macro reorder_hide(fold_id) %}
    create temporary table fold as select * from {{ ref('reorder_folds') }} where fold_id = {{ fold_id }};

    -- With dates, every user's orders from the cutoff on go, and all that was worked out from them.
    delete from {{ ref('stg_reorder__orders') }} as orders using fold where orders.known_day >= fold.cutoff_day;

    update {{ ref('stg_reorder__orders') }} as orders set orders_back = visible.last_order - orders.order_number
    from (
        select user_key, max(order_number) as last_order from {{ ref('stg_reorder__orders') }} group by user_key
    ) as visible
    where orders.user_key = visible.user_key;

    update {{ ref('stg_reorder__products') }} as products set aisle_key = null, aisle_id = null, aisle_day = null
    from fold
    where products.aisle_day >= fold.cutoff_day;

    -- Without dates the orders stay, but lose their times. The target keeps its own where the fold knows it.
    update {{ ref('stg_reorder__orders') }} as orders
    set order_weekday = null, order_hour = null, gap_days = null, user_day = null
    from fold
    where orders.orders_back <= fold.orders_back - cast(fold.knows_time as int);

    {% for lines in [ref('stg_reorder__lines'), ref('stg_reorder__logged_lines'), ref('stg_reorder__named_lines')] %}
        delete from {{ lines }} as lines
        where not exists (
            select 1 from {{ ref('stg_reorder__orders') }} as orders, fold
            where
                orders.user_key = lines.user_key
                and orders.order_number = lines.order_number
                and (fold.orders_back is null or orders.orders_back > fold.orders_back)
        );
    {% endfor %}

    drop table fold;
{% endmacro %}
