-- One row per fold, user and candidate item. A column added here, or in a model joined here, is a new feature.
{{ partition_by('user_key', of='int_purchase__candidates', fan_out=30, joins_as_written=true) }}

with joined as (
    select *
    from {{ ref('int_purchase__candidates') }}
    left join {{ ref('int_purchase__place_features') }} using (fold_id, user_key, item_key)
    left join {{ ref('int_purchase__pair_features') }} using (fold_id, user_key, item_key)
    left join {{ ref('int_purchase__affinity_features') }} using (fold_id, user_key, item_key)
    left join {{ ref('int_purchase__named_features') }} using (fold_id, user_key, item_key)
    left join {{ ref('int_purchase__user_category_features') }} using (fold_id, user_key, category_key)
    left join {{ ref('int_purchase__user_features') }} using (fold_id, user_key)
    left join {{ ref('int_purchase__item_features') }} using (fold_id, item_key)
    left join {{ ref('int_purchase__seller_features') }} using (fold_id, item_key)
    left join {{ ref('int_purchase__category_features') }} using (fold_id, category_key)
),

labels as (select * from {{ ref('int_purchase__labels') }}),

-- A list matters only if its user buys at all. Who will is the larger doubt, and is kept out of what orders the list.
buyers as (
    select distinct fold_id, user_key from labels
    where (select discovers from {{ ref('int_purchase__discovery') }})
),

derived as (
    select
        *,
        -- Of several behaviours at the same time, the one furthest down the funnel is the last.
        case pair_hours_since_event
            when pair_hours_since_buy then 4
            when pair_hours_since_cart then 3
            when pair_hours_since_favorite then 2
            when pair_hours_since_view then 1
        end as pair_last_behavior,
        coalesce(pair_hours_since_cart < coalesce(pair_hours_since_buy, 1e9), false) as pair_cart_is_open,
        coalesce(
            user_category_hours_since_buy <= coalesce(pair_hours_since_cart, pair_hours_since_event)
            and user_category_hours_since_buy < coalesce(pair_hours_since_buy, 1e9),
            false
        ) as pair_rival_bought_since,
        pair_hours_since_event - user_hours_since_event as pair_hours_before_user_left,
        cast({{ ratio('pair_hours_since_buy / 24', 'coalesce(pair_cycle_days, item_cycle_days)') }} as float)
            as pair_cycles_since_buy,
        cast({{ ratio('pair_buy_days', 'user_buy_days') }} as float) as pair_share_of_buy_days,
        cast({{ ratio('pair_revenue', 'user_revenue') }} as float) as pair_share_of_revenue,
        cast({{ ratio('pair_units_per_buy', 'sqrt(user_units_per_buy * item_units_per_buy)') }} as float)
            as pair_units_vs_usual,
        cast({{ ratio('item_price', 'user_price') }} as float) as pair_price_vs_user
    from joined
)

select
    {{ id_of('derived.user_key') }} as user_id,
    {{ id_of('derived.item_key') }} as item_id,
    case when derived.role = 'predict' then null when labels.fold_id is null then 0 else 1 end as label,
    case when buyers.fold_id is not null then label end as label_if_buying,
    derived.*,

    -- The prior: a rough logit that the trees only have to correct, which is what makes a small log enough.
    -- The learner fits a weight for each term. An open cart converts at about 9% after an hour and 2% after half
    -- a day; a habit goes on at its decayed daily rate.
    cast(ln(0.0002 + coalesce(
        (
            case when derived.pair_cart_is_open then 0.09 * power(derived.pair_hours_since_cart + 0.5, -0.5) else 0 end
            + case when derived.pair_last_behavior = 4 then 0.005 else 0.01 end
            * power(least(derived.pair_views_all + 2 * derived.pair_favorites_all, 20), 0.8)
            * power(derived.pair_hours_since_event + 0.5, -0.5)
            + derived.pair_decayed_buys * derived.item_repeat_share / least(derived.user_days_known + 14, 90)
        ), 0
    )) as float) as prior_interest,
    cast(case
        when derived.pair_active_days is null then ln(1 + 1000 * greatest(derived.pair_trending_affinity, 0)) else 0
    end as float) as prior_affinity,
    cast(case
        when derived.pair_rival_bought_since and derived.user_views_all + derived.user_carts_all > 0 then -1 else 0
    end as float) as prior_rival,
    cast(-0.2 * ln(derived.pair_rank_in_user) as float) as prior_rank_in_user,
    cast(-0.2 * ln(derived.pair_rank_in_category) as float) as prior_rank_in_category,
    cast(-0.25 * ln(derived.user_category_candidates) as float) as prior_alternatives,
    cast(case when derived.pair_favorites_all > 0 then 0.8 else 0 end as float) as prior_favorite,
    cast(-0.1 * ln(1 + coalesce(derived.pair_hours_before_user_left, 0)) as float) as prior_left_behind,
    cast(0.5 * ln(derived.user_buy_rate / 0.015) as float) as prior_user,
    cast(0.3 * ln(coalesce(derived.category_buy_rate, 0.015) / 0.015) as float) as prior_category
from derived
left join labels
    on derived.fold_id = labels.fold_id and derived.user_key = labels.user_key and derived.item_key = labels.item_key
left join buyers on derived.fold_id = buyers.fold_id and derived.user_key = buyers.user_key
{{ join_ids('purchase', 'derived.user_key') }}
{{ join_ids('purchase', 'derived.item_key') }}
