{# The rules that a task's lists are held against, as SQL for `method in ...`. #}
{% macro list_rules() %}('own_favourites', 'best_sellers'){% endmacro %}


{# Model body: one row per fold, method, user and listed item. `rank` is its place in the list, and `new_rank` its place
   in a list of never-bought items alone; either is null outside that list. Each argument names a relation with fold_id:

     customers  user_key: who gets a list
     scored     user_key, item_key, score, strength, is_personal: the model's candidates. `strength` orders them,
                and where there is no model it comes from the prior
     owned      user_key, item_key, strength: all that a user has ever bought, the favourites strongest
     sellers    item_key, popularity_rank: what fills every list #}
{% macro ranked_lists(task, customers, scored, owned, sellers) %}
{%- set top_n, new_items = whole_setting('nextbuy_top_n'), new_items_setting() %}
with withheld as (
    select folds.fold_id, items.item_key
    from {{ ref(task ~ '_folds') }} as folds
    cross join {{ staged(task, 'unavailable_items') }} as items
    where folds.role = 'predict'
),

in_stock as (
    select fold_id, item_key, row_number() over (partition by fold_id order by popularity_rank) as popularity_rank
    from {{ sellers }} as sold
    anti join withheld using (fold_id, item_key)
),

-- So many best sellers hold a full list of new items, whichever of them the user owns.
depths as (
    select fold_id, user_key, {{ top_n }} + count(in_stock.item_key) as depth
    from {{ customers }} as known
    left join {{ owned }} as bought using (fold_id, user_key)
    left join in_stock using (fold_id, item_key)
    group by fold_id, user_key
),

fillers as (
    select fold_id, user_key, {{ each_number_up_to('depth') }} as popularity_rank
    from depths
),

offers as (
    select
        fold_id,
        user_key,
        item_key,
        max(score) as score,
        max(strength) as strength,
        max(liking) as liking,
        max(popularity_rank) as popularity_rank,
        max(liking) is null as is_new,
        bool_or(is_personal) as is_personal
    from (
        select fold_id, user_key, item_key, score, strength, null as liking, null as popularity_rank, is_personal
        from {{ scored }}
        union all
        select fold_id, user_key, item_key, null, null, strength, null, true
        from {{ owned }}
        union all
        select fold_id, user_key, item_key, null, null, null, popularity_rank, false
        from fillers
        inner join in_stock using (fold_id, popularity_rank)
    ) as offered
    semi join {{ customers }} as known using (fold_id, user_key)
    anti join withheld using (fold_id, item_key)
    group by fold_id, user_key, item_key
),

methods as (
    select case when count(*) > 0 then 'model' else 'prior' end as method, true as reads_model, true as reads_liking
    from {{ ref('int_' ~ task ~ '__model') }}
    union all
    select 'own_favourites', false, true
    union all
    select 'best_sellers', false, false
),

placed as (
    select
        offers.fold_id,
        methods.method,
        offers.user_key,
        offers.item_key,
        offers.score,
        offers.is_new,
        methods.reads_model and offers.is_personal or methods.reads_liking and not offers.is_new as is_personal,
        count(*) over so_far as place,
        count(case when offers.is_new then 1 end) over so_far as new_place
    from offers
    cross join methods
    where methods.reads_model or methods.reads_liking and not offers.is_new or offers.popularity_rank is not null
    window so_far as (
        partition by offers.fold_id, methods.method, offers.user_key
        order by
            case when methods.reads_model then offers.strength end desc nulls last,
            case when methods.reads_liking then offers.liking end desc nulls last,
            offers.popularity_rank asc nulls last,
            offers.item_key asc
        rows unbounded preceding
    )
),

-- The first new items have their places for sure, and the best of the rest take the others.
shortlisted as (
    select
        *,
        is_new and new_place <= {{ new_items }} as is_reserved,
        place <= {{ top_n }} and {{ new_items }} < {{ top_n }} or is_new and new_place <= {{ new_items }} as may_be_listed
    from placed
    where place <= {{ top_n }} or is_new and new_place <= {{ top_n }}
),

selected as (
    select
        *,
        may_be_listed and row_number() over (
            partition by fold_id, method, user_key order by is_reserved desc, place asc
        ) <= {{ top_n }} as is_listed
    from shortlisted
)

select
    fold_id,
    method,
    user_key,
    item_key,
    score,
    is_new,
    case when is_personal then 'personal' else 'best seller' end as source,
    cast(case when is_listed then count(case when is_listed then 1 end) over (
        partition by fold_id, method, user_key order by place rows unbounded preceding
    ) end as int) as rank,
    cast(case when is_new and new_place <= {{ top_n }} then new_place end as int) as new_rank
from selected
where is_listed or is_new
{% endmacro %}


{# How many never-bought items each list holds at least. #}
{% macro new_items_setting() %}
    {% set count, top_n = whole_setting('nextbuy_new_items', least=0), whole_setting('nextbuy_top_n') %}
    {% if execute and count > top_n %}
        {{ refuse('new_items is ' ~ count ~ ', and a list holds only ' ~ top_n ~ '. Lower it, or raise top_n.') }}
    {% endif %}
    {{ return(count) }}
{% endmacro %}


{# Whether `method` makes the task's lists, as a SQL condition. #}
{% macro makes_the_lists(task, method) -%}
    coalesce(
        {{ method }} = (select max(picked.rule) from {{ ref('int_' ~ task ~ '__list_choice') }} as picked),
        {{ method }} not in {{ list_rules() }}
    )
{%- endmacro %}


{# Model: the items that the settings keep out of the live lists. #}
{% macro unavailable_items(task) %}
select distinct item_key from {{ raw_input(task, 'unavailable_items') }} where item_key is not null
{% endmacro %}
