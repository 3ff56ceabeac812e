{# Model body: the live lists of three customers, at the middle, the upper quarter and the top tenth by items bought,
   with a reason for each item. `bought` has user_key, item_key, times and last_day, which is null without dates.
   `names` has item_key and item_name. `browsed`, if given, has user_key, item_key and a `reason` of its own. #}
{% macro list_examples(task, bought, names, browsed=none) %}
with lists as (
    select * from {{ ref('int_' ~ task ~ '__lists') }} as offers
    semi join {{ ref(task ~ '_folds') }} as folds on offers.fold_id = folds.fold_id and folds.role = 'predict'
    where rank is not null and {{ makes_the_lists(task, 'method') }}
),

customers as (
    select
        user_key,
        row_number() over (order by count(*), user_key) as place,
        count(*) over () as places
    from {{ bought }} as purchases
    semi join lists using (user_key)
    group by user_key
),

shown as (
    select lists.*
    from lists
    semi join customers
        on lists.user_key = customers.user_key and place in (ceil(0.5 * places), ceil(0.75 * places), ceil(0.9 * places))
),

-- For a suggestion, the customer's own item that it is most typically bought with.
together as (
    select shown.user_key, shown.item_key, own.item_key as own_item_key, count(*) as buyers
    from shown
    inner join {{ bought }} as others on shown.item_key = others.item_key
    inner join {{ bought }} as own on others.user_key = own.user_key
    semi join (select * from {{ bought }} as purchases semi join shown using (user_key)) as theirs
        on shown.user_key = theirs.user_key and own.item_key = theirs.item_key
    where shown.is_new and shown.source = 'personal'
    group by shown.user_key, shown.item_key, own.item_key
),

companions as (
    select together.*
    from together
    inner join (select item_key, count(*) as buyers from {{ bought }} group by item_key) as items
        on together.own_item_key = items.item_key
    qualify row_number() over (
        partition by together.user_key, together.item_key
        order by together.buyers * together.buyers / items.buyers desc, together.own_item_key asc
    ) = 1
)

select
    {{ id_of('shown.user_key') }} as user_id,
    shown.rank,
    {{ id_of('shown.item_key') }} as item_id,
    item_names.item_name,
    shown.is_new,
    case
        when not shown.is_new
            then concat(
                'Bought ',
                case past.times when 1 then 'once' when 2 then 'twice' else concat(past.times, ' times') end,
                coalesce(
                    case past.times when 1 then ', on ' else ', last on ' end
                    || cast({{ date_of_day('past.last_day') }} as string),
                    ''
                ){% if browsed %},
                coalesce('. ' || looks.reason, ''){% endif %}
            )
        {%- if browsed %}
        when looks.reason is not null then looks.reason
        {%- endif %}
        when companions.buyers > 1
            then concat(
                companions.buyers, ' who bought ', coalesce(own_names.item_name, {{ id_of('companions.own_item_key') }}),
                ', as this customer did, also bought it'
            )
        when shown.source = 'personal' then 'Goes with what this customer buys'
        else 'A best seller'
    end as reason
from shown
left join {{ bought }} as past on shown.user_key = past.user_key and shown.item_key = past.item_key
left join companions on shown.user_key = companions.user_key and shown.item_key = companions.item_key
left join {{ names }} as item_names on shown.item_key = item_names.item_key
left join {{ names }} as own_names on companions.own_item_key = own_names.item_key
{%- if browsed %}
left join {{ browsed }} as looks on shown.user_key = looks.user_key and shown.item_key = looks.item_key
{%- endif %}
{{ join_ids(task, 'shown.user_key') }}
{{ join_ids(task, 'shown.item_key') }}
{{ join_ids(task, 'companions.own_item_key') }}
{% endmacro %}
