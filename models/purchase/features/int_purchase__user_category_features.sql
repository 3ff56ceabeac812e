-- One row per fold, user and category of a candidate: what the user did in it before the cutoff.
{{ partition_by('user_key', of='int_log__pair_days', fan_out=2) }}

with wanted as (
    select distinct fold_id, user_key, category_key
    from {{ ref('int_purchase__candidates') }}
),

folds as (select * from {{ ref('purchase_folds') }}),

wanted_ever as (select distinct user_key, category_key from wanted),

daily as (
    select
        pair_days.user_key,
        pair_days.category_key,
        pair_days.day,
        {{ day_totals() }}
    from {{ ref('int_log__pair_days') }} as pair_days
    inner join wanted_ever
        on pair_days.user_key = wanted_ever.user_key and pair_days.category_key = wanted_ever.category_key
    group by pair_days.user_key, pair_days.category_key, pair_days.day
)

select
    folds.fold_id,
    daily.user_key,
    daily.category_key,
    {{ activity('user_category', 'purchase_windows') }},
    {{ window_counts('user_category', ['pairs'], [1], all_time=false) }}
from daily
inner join wanted on daily.user_key = wanted.user_key and daily.category_key = wanted.category_key
inner join folds on wanted.fold_id = folds.fold_id
where daily.day < folds.cutoff_day
group by folds.fold_id, folds.cutoff_day, daily.user_key, daily.category_key
