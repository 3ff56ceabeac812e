-- One row per user: activity up to the cutoff.
select
    {{ id_of('users.user_key') }} as user_id,
    users.user_views_all as views,
    users.user_favorites_all as favorites,
    users.user_carts_all as carts,
    users.user_buys_all as buys,
    users.user_active_days as active_days,
    users.user_buy_days as buy_days,
    users.user_hours_since_event as hours_since_event,
    users.user_hours_since_buy as hours_since_buy
from {{ ref('int_purchase__user_features') }} as users
{{ join_ids('purchase', 'users.user_key') }}
where users.fold_id = 0
