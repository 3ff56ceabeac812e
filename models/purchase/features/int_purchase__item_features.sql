-- One row per fold and candidate item: what all users did with it before the cutoff.
{# Each step scans all of pair_days, and holds only the days of the wanted items, so the candidates set the steps. #}
{{ partition_by('item_key', of='int_purchase__candidates', fan_out=10) }}

with wanted as (
    select distinct fold_id, item_key
    from {{ ref('int_purchase__candidates') }}
),

folds as (select * from {{ ref('purchase_folds') }}),

-- A purchase is a repeat if the same user bought the item on an earlier day.
repeats as (
    select
        item_key,
        day,
        count(*) as buyers,
        count(earlier_day) as repeaters,
        sum(day - earlier_day) as days_between
    from (
        select
            item_key,
            day,
            lag(day) over (partition by user_key, item_key order by day) as earlier_day
        from {{ ref('int_log__pair_days') }}
        where buys > 0
    ) as purchases
    group by item_key, day
),

wanted_ever as (select distinct item_key from wanted),

daily as (
    select
        item_key,
        day,
        {{ day_totals() }},
        {{ amount_sum('quantity') }} as quantity,
        {{ amount_sum('revenue') }} as revenue
    from {{ ref('int_log__pair_days') }}
    inner join wanted_ever using (item_key)
    group by item_key, day
),

activity as (
    select
        folds.fold_id,
        daily.item_key,
        {{ activity('item', 'purchase_windows') }},
        {{ window_counts('item', ['pairs'], [1], all_time=false) }},
        cast({{ smoothed_rate(
            'coalesce(sum(repeats.repeaters), 0)', 'coalesce(sum(repeats.buyers), 0)', 0.05, 5
        ) }} as float) as item_repeat_share,
        cast({{ ratio('sum(repeats.days_between)', 'sum(repeats.repeaters)') }} as float) as item_cycle_days,
        folds.cutoff_day - min(daily.day) as item_days_known,
        cast(coalesce(sum(case
            when folds.cutoff_day - daily.day <= 28 then repeats.buyers - repeats.repeaters
        end), 0) as int) as item_first_buyers_28d,
        cast({{ unit_price() }} as float) as item_price,
        cast({{ ratio(unit_price('folds.cutoff_day - daily.day <= 7'), unit_price()) }} as float)
            as item_price_vs_usual,
        cast({{ units_per_buy() }} as float) as item_units_per_buy
    from daily
    left join repeats on daily.item_key = repeats.item_key and daily.day = repeats.day
    inner join wanted on daily.item_key = wanted.item_key
    inner join folds on wanted.fold_id = folds.fold_id
    where daily.day < folds.cutoff_day
    group by folds.fold_id, folds.cutoff_day, daily.item_key
)

select
    *,
    cast({{ smoothed_rate('item_buys_all', event_count('item', 'all'), 0.015, 50) }} as float) as item_buy_rate
from activity
