-- One row per validate, test or predict fold, user and product bought before that a list may come across: the first
-- by score or by habit, and the best sellers, which must not pass for new. Ranking the rest would triple the work.
{{ partition_by('user_key', of='int_reorder__pair_features') }}

with folds as (select * from {{ ref('reorder_folds') }}),

pairs as (select * from {{ ref('int_reorder__pair_features') }}),

ranked as (select * from {{ ref('int_reorder__ranked') }}),

sellers as (select * from {{ ref('int_reorder__sellers') }}),

reach as (
    select {{ whole_setting('nextbuy_top_n') }} + count(*) as depth
    from {{ ref('stg_reorder__unavailable_items') }}
),

own as (
    select
        pairs.fold_id,
        pairs.user_key,
        pairs.item_key,
        pairs.pair_slow_decay as habit,
        rank() over (partition by pairs.fold_id, pairs.user_key order by pairs.pair_slow_decay desc) as habit_rank,
        count(*) over (partition by pairs.fold_id, pairs.user_key) as products
    from pairs
    inner join folds on pairs.fold_id = folds.fold_id
    where folds.role <> 'train'
)

select own.fold_id, own.user_key, own.item_key, own.habit, ranked.score
from own
cross join reach
left join ranked on own.fold_id = ranked.fold_id and own.user_key = ranked.user_key and own.item_key = ranked.item_key
left join sellers on own.fold_id = sellers.fold_id and own.item_key = sellers.item_key
where
    own.habit_rank <= reach.depth
    or ranked.rank <= reach.depth
    or sellers.popularity_rank <= reach.depth + own.products
