with folds as (select * from {{ ref('purchase_folds') }} where role = 'test'),

actual as (select * from {{ ref('purchase_truth') }} where role = 'test'),

lists as (
    select fold_id, user_key, item_key, rank
    from {{ ref('int_purchase__lists') }}
    inner join folds using (fold_id)
    where rank is not null and {{ makes_the_lists('purchase', 'method') }}
),

ranks as (select distinct fold_id, rank from lists),

-- A user who bought nothing missed at every rank, whatever the list held.
ranked as (
    select * from lists
    union all
    select fold_id, users.user_key, null, ranks.rank
    from {{ ref('int_purchase__user_features') }} as users
    inner join ranks using (fold_id)
    anti join actual using (fold_id, user_key)
)

{{ top_n_quality('purchase', 'ranked', 'actual', ['user_key', 'item_key']) }}
