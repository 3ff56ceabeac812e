-- One row per fold, user and item that may be bought, with its ranks among the user's other items.
-- Train folds keep items outside P, which has too few purchases to learn from. They are thinned by rules that
-- never look at a label, and only after ranking.
{% set recent_days = whole_setting('purchase_recent_days') + whole_setting('purchase_horizon') - 1 %}
{% set pairs_per_train_fold = whole_setting('purchase_train_pairs') // whole_setting('purchase_train_folds') %}
{{ partition_by('user_key', of='int_purchase__pair_days', fan_out=8) }}

with daily as (select * from {{ ref('int_purchase__pair_days') }} where {{ in_partition('user_key') }}),

users as (select * from {{ ref('int_purchase__user_features') }}),

popular as (select * from {{ ref('int_purchase__popular') }}),

folds as (
    select
        folds.fold_id,
        folds.role,
        folds.cutoff_day,
        sum(users.user_views_all + users.user_carts_all) = 0 as only_purchases,
        case
            when folds.role != 'train' then 1
            else {{ pairs_per_train_fold }} / (1 + sum(users.user_pairs_1d * {{ recent_days }} + users.user_buys_all))
        end as user_share
    from {{ ref('purchase_folds') }} as folds
    inner join users on folds.fold_id = users.fold_id
    group by folds.fold_id, folds.role, folds.cutoff_day
),

-- Interest is a cheap score in whole numbers: recent browsing fades with its age, purchases slowly.
touches as (
    select
        folds.fold_id,
        daily.user_key,
        daily.item_key,
        daily.category_key,
        daily.in_subset,
        daily.last_minute,
        {{ quotient(
            '(least(daily.views, 10) + 3 * least(daily.favorites, 1) + 10 * least(daily.carts, 1)) * 1000',
            'folds.cutoff_day - daily.day'
        ) }} + case when daily.buys > 0 then {{ habit_weight('folds.cutoff_day - daily.day') }} else 0 end as interest
    from daily
    inner join folds
        on
            daily.day < folds.cutoff_day
            and daily.day + case
                when daily.buys > 0 then {{ whole_setting('purchase_memory_days') }}
                when daily.carts > 0 then {{ recent_days + 4 }}
                else {{ recent_days }}
            end >= folds.cutoff_day
    where {{ stable_draw('folds.cutoff_day', 'daily.user_key', salt='users') }} < folds.user_share

    union all

    -- With no browsing to go by, a best seller is the only guess at something new.
    select
        folds.fold_id,
        users.user_key,
        popular.item_key,
        popular.category_key,
        true as in_subset,
        null as last_minute,
        0 as interest
    from folds
    inner join users on folds.fold_id = users.fold_id
    inner join popular on folds.fold_id = popular.fold_id
    where
        {{ in_partition('users.user_key') }}
        and folds.only_purchases and users.user_buys_91d > 0 and popular.popularity_rank <= 10
        and {{ stable_draw('folds.cutoff_day', 'users.user_key', salt='users') }} < folds.user_share
),

pairs as (
    select
        fold_id,
        user_key,
        item_key,
        max(category_key) as category_key,
        bool_or(in_subset) as in_subset,
        coalesce(max(last_minute), 0) as last_minute,
        cast(sum(interest) as int) as interest
    from touches
    group by fold_id, user_key, item_key
),

ranked as (
    select
        *,
        row_number() over (
            partition by fold_id, user_key order by interest desc, last_minute desc, item_key asc
        ) as rank_in_user,
        rank() over by_interest as rank_in_category,
        count(*) over whole_category as candidates_in_category,
        sum(interest) over whole_category as interest_in_category,
        max(last_minute) over whole_category as last_minute_in_category
    from pairs
    window
        by_interest as (partition by fold_id, user_key, category_key order by interest desc),
        whole_category as (
            partition by fold_id, user_key, category_key order by interest desc
            rows between unbounded preceding and unbounded following
        )
)

select
    ranked.fold_id,
    ranked.user_key,
    ranked.item_key,
    ranked.category_key,
    folds.role,
    ranked.in_subset as item_in_subset,
    ranked.interest as pair_interest,
    cast(ranked.rank_in_user as int) as pair_rank_in_user,
    cast(ranked.rank_in_category as int) as pair_rank_in_category,
    cast({{ ratio('ranked.interest', 'ranked.interest_in_category') }} as float) as pair_share_of_category,
    ranked.last_minute = ranked.last_minute_in_category as pair_is_last_in_category,
    cast(ranked.candidates_in_category as int) as user_category_candidates,
    {{ stable_draw('folds.cutoff_day', 'ranked.user_key', 'ranked.item_key') }} as draw
from ranked
inner join folds on ranked.fold_id = folds.fold_id
where
    ranked.rank_in_user <= {{ whole_setting('purchase_max_candidates') }}
    and case
        when folds.role != 'train' then ranked.in_subset
        when folds.user_share >= 1 or ranked.interest >= 2500 then true
        else {{ stable_draw('folds.cutoff_day', 'ranked.user_key', 'ranked.item_key', salt='weak') }} < 0.1
    end
