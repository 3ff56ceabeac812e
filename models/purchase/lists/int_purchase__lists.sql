-- One row per fold, method, user and listed item: for every known user in the live fold, and for those who bought
-- in a validate or test fold.
{{ partition_by('user_key', of='int_purchase__user_features', fan_out=60) }}

with customers as (
    select fold_id, user_key
    from {{ ref('int_purchase__user_features') }}
    where fold_id = 0

    union all

    select fold_id, user_key
    from {{ ref('int_purchase__user_features') }}
    semi join {{ ref('int_purchase__bought') }} using (fold_id, user_key)
),

favourites as (
    select fold_id, user_key, item_key, sum({{ habit_weight('age') }}) as strength
    from {{ ref('int_purchase__past_purchases') }}
    semi join customers using (fold_id, user_key)
    group by fold_id, user_key, item_key
)

select * from (
    {{ ranked_lists('purchase', 'customers', ref('int_purchase__offers'), 'favourites', ref('int_purchase__sellers')) }}
) as lists
