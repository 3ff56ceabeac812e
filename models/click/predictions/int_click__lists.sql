-- One row per test or predict fold, user and rank: of the items shown to the user, those likeliest to be clicked.
with items as (
    select
        scores.fold_id,
        scores.role,
        scores.user_key,
        scores.item_key,
        max(scores.score) as score
    from {{ ref('int_click__method_scores') }} as scores
    inner join {{ ref('int_click__choice') }} as choice on scores.method = choice.method
    anti join {{ ref('stg_click__unavailable_items') }} as unavailable
        on scores.item_key = unavailable.item_key and scores.role = 'predict'
    where scores.role in ('test', 'predict')
    group by scores.fold_id, scores.role, scores.user_key, scores.item_key
)

select
    *,
    cast(row_number() over (partition by fold_id, user_key order by score desc, item_key asc) as int) as rank
from items
qualify rank <= {{ whole_setting('nextbuy_top_n') }}
