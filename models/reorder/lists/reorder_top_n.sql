with tested as (
    select fold_id from {{ ref('reorder_folds') }}
    where role = 'test'
),

ranked as (
    select lists.*
    from {{ ref('int_reorder__lists') }} as lists
    inner join tested on lists.fold_id = tested.fold_id
    where lists.rank is not null and {{ makes_the_lists('reorder', 'lists.method') }}
),

actual as (
    select bought.*
    from {{ ref('int_reorder__bought') }} as bought
    inner join tested on bought.fold_id = tested.fold_id
)

{{ top_n_quality('reorder', 'ranked', 'actual', ['user_key', 'item_key']) }}
