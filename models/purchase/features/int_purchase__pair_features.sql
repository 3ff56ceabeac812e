-- One row per candidate that has a history: what the user did with the item before the cutoff.
{{ partition_by('user_key', of='int_purchase__candidates', fan_out=40) }}

with candidates as (select * from {{ ref('int_purchase__candidates') }}),

daily as (select * from {{ ref('int_log__pair_days') }}),

folds as (select * from {{ ref('purchase_folds') }})

select
    folds.fold_id,
    daily.user_key,
    daily.item_key,
    {{ activity('pair', 'purchase_windows') }},
    {% for kind in ['view', 'favorite', 'cart'] %}
        {{ hours_since('max(daily.last_' ~ kind ~ '_minute)') }} as pair_hours_since_{{ kind }},
    {% endfor %}
    {{ hours_since('min(daily.first_minute)') }} as pair_hours_since_first,
    cast(count(daily.last_buy_minute) as int) as pair_buy_days,
    cast(sum(case
        when daily.buys > 0 then {{ habit_weight('folds.cutoff_day - daily.day') }} else 0
    end) / 1000 as float) as pair_decayed_buys,
    cast({{ ratio(
        'max(case when daily.buys > 0 then daily.day end) - min(case when daily.buys > 0 then daily.day end)',
        'count(daily.last_buy_minute) - 1'
    ) }} as float) as pair_cycle_days,
    cast({{ amount_sum('daily.revenue') }} as float) as pair_revenue,
    cast({{ units_per_buy() }} as float) as pair_units_per_buy
from candidates
inner join folds on candidates.fold_id = folds.fold_id
inner join daily on candidates.user_key = daily.user_key and candidates.item_key = daily.item_key
where daily.day < folds.cutoff_day
group by folds.fold_id, folds.cutoff_day, daily.user_key, daily.item_key
