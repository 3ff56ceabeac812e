-- One row per product that is bought or listed. In a shop's own log the category stands for the aisle.
with catalogue as (select * from {{ raw_input('reorder', 'products') }}),

items as (select * from {{ ref('stg_reorder__items') }}),

item_names as (select * from {{ ref('stg_reorder__item_names') }}),

aisles as (select * from {{ raw_input('reorder', 'aisles') }}),

departments as (select * from {{ raw_input('reorder', 'departments') }}),

logged_lines as (select * from {{ ref('stg_reorder__logged_lines') }}),

lines as (select * from {{ ref('stg_reorder__lines') }}),

-- The item file wins over the catalogue, and both over the log. In the log the earliest category wins, so that a later
-- purchase cannot move a product to another aisle.
mentions as (
    select
        item_key,
        1 as precedence,
        null as since_day,
        0 as since_ms,
        item_name as name,
        category_key as aisle_key,
        null as department_key
    from items
    union all
    select item_key, 2 as precedence, null as since_day, 0 as since_ms, name, aisle_key, department_key from catalogue
    union all
    select
        item_key,
        3 as precedence,
        min(day) as since_day,
        min(ordered_ms) as since_ms,
        null as name,
        category_key,
        null as department_key
    from logged_lines
    group by item_key, category_key
    union all
    select distinct
        item_key,
        4 as precedence,
        null as since_day,
        0 as since_ms,
        null as name,
        null as aisle_key,
        null as department_key
    from lines
),

products as (
    select distinct
        {% for column in ['name', 'aisle_key', 'department_key'] %}
            first_value({{ column }}) over (
                partition by item_key order by {{ column }} is null, precedence, since_day, since_ms, {{ column }}
            ) as {{ column }},
        {% endfor %}
        first_value(since_day) over (partition by item_key order by aisle_key is null, precedence, since_day)
            as aisle_day,
        item_key
    from mentions
),

aisle_names as (
    select aisle_key, min(name) as name from aisles
    group by aisle_key
),

department_names as (
    select department_key, min(name) as name from departments
    group by department_key
)

select
    products.item_key,
    products.aisle_key,
    cast(products.aisle_day as int) as aisle_day,
    products.department_key,
    {{ id_of('products.item_key') }} as product_id,
    coalesce(nullif(trim(products.name), ''), item_names.item_name) as product_name,
    {{ id_of('products.aisle_key') }} as aisle_id,
    aisle_names.name as aisle_name,
    {{ id_of('products.department_key') }} as department_id,
    department_names.name as department_name
from products
left join item_names on products.item_key = item_names.item_key
left join aisle_names on products.aisle_key = aisle_names.aisle_key
left join department_names on products.department_key = department_names.department_key
{{ join_ids('reorder', 'products.item_key') }}
{{ join_ids('reorder', 'products.aisle_key') }}
{{ join_ids('reorder', 'products.department_key') }}
