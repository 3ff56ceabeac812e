-- One row per fold, user and item that may be bought, and how it stands among the user's items of its category.
-- The pairs that were thinned out still count as rivals.
{% set pairs_per_row %}{{ most_folds('purchase') }} * case when buys > 0 then 4 else 0.15 end{% endset %}
{{ partition_by('user_key', of='int_log__pair_days', fan_out=pairs_per_row) }}

with ranked as (select * from {{ ref('int_purchase__thinned') }}),

kept as (select distinct fold_id, user_key, category_key from ranked where survives_pruning and is_drawn),

rivals as (
    select
        ranked.*,
        rank() over by_interest as rank_in_category,
        count(*) over whole_category as candidates_in_category,
        sum(ranked.interest) over whole_category as interest_in_category,
        max(ranked.last_minute) over whole_category as last_minute_in_category
    from ranked
    inner join kept
        on
            ranked.fold_id = kept.fold_id
            and ranked.user_key = kept.user_key
            and ranked.category_key is not distinct from kept.category_key
    window
        by_interest as (
            partition by ranked.fold_id, ranked.user_key, ranked.category_key order by ranked.interest desc
        ),
        whole_category as (
            partition by ranked.fold_id, ranked.user_key, ranked.category_key order by ranked.interest desc
            rows between unbounded preceding and unbounded following
        )
)

select
    rivals.fold_id,
    rivals.user_key,
    rivals.item_key,
    rivals.category_key,
    folds.role,
    rivals.in_subset as item_in_subset,
    rivals.interest as pair_interest,
    cast(rivals.rank_in_user as int) as pair_rank_in_user,
    cast(rivals.rank_in_category as int) as pair_rank_in_category,
    cast({{ ratio('rivals.interest', 'rivals.interest_in_category') }} as float) as pair_share_of_category,
    rivals.last_minute = rivals.last_minute_in_category as pair_is_last_in_category,
    cast(rivals.candidates_in_category as int) as user_category_candidates,
    {{ stable_draw('folds.cutoff_day', 'rivals.user_key', 'rivals.item_key') }} as draw
from rivals
inner join {{ ref('int_purchase__fold_sizes') }} as folds on rivals.fold_id = folds.fold_id
where rivals.survives_pruning and rivals.is_drawn
