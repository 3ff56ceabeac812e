-- One row per fold, user and item that may be bought, with its ranks among the user's other items.
-- Train folds keep items outside P, which has too few purchases to learn from. Large folds are pruned by rules that
-- never look at a label, and the pruned pairs still count in the ranks.
{# Two views yesterday, if one day is to be predicted. #}
{% set least_interest = 2000 // (whole_setting('purchase_horizon') or 1) %}
{% set pairs_per_row = purchase_most_folds() ~ ' * case when buys > 0 then 1.5 else 0.15 end' %}
{{ partition_by('user_key', of='int_purchase__pair_days', fan_out=pairs_per_row) }}

with ranked as (
    select
        pairs.*,
        row_number() over (
            partition by pairs.fold_id, pairs.user_key
            order by pairs.interest desc, pairs.last_minute desc, pairs.item_key asc
        ) as rank_in_user,
        case
            when folds.role != 'train' and not pairs.in_subset then false
            when folds.is_pruned and pairs.never_carted_or_bought and pairs.interest < {{ least_interest }} then false
            when folds.user_share >= 1 then true
            -- Purchases to learn from are rare among the pairs of little interest, so fewer of those are drawn.
            else
                {{ stable_draw('folds.cutoff_day', 'pairs.user_key', 'pairs.item_key', salt='weak') }}
                < greatest(0.1, power(pairs.interest / 8000, 2))
        end as is_kept
    from {{ ref('int_purchase__interest') }} as pairs
    inner join {{ ref('int_purchase__fold_sizes') }} as folds on pairs.fold_id = folds.fold_id
    where {{ in_partition('pairs.user_key') }}
),

kept as (select * from ranked where is_kept and rank_in_user <= {{ whole_setting('purchase_max_candidates') }}),

rivals as (
    select
        ranked.*,
        rank() over by_interest as rank_in_category,
        count(*) over whole_category as candidates_in_category,
        sum(ranked.interest) over whole_category as interest_in_category,
        max(ranked.last_minute) over whole_category as last_minute_in_category
    from ranked
    semi join kept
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
where rivals.is_kept and rivals.rank_in_user <= {{ whole_setting('purchase_max_candidates') }}
