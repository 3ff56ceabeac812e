-- One row per fold, user and item of P that was touched in the window before the cutoff, or bought after it.
{{ config(materialized='view') }}

with daily as (select * from {{ ref('int_purchase__pair_days') }} where in_subset),

folds as (select * from {{ ref('purchase_folds') }}),

flags as (
    select
        folds.fold_id,
        daily.user_key,
        daily.item_key,
        {% for kind, count in purchase_kinds().items() %}
            bool_or(daily.day < folds.cutoff_day and daily.{{ count }} > 0) as had_{{ kind }},
        {% endfor %}
        case when folds.role != 'predict' then bool_or(daily.day >= folds.cutoff_day) end as label
    from daily
    inner join folds
        on daily.day between folds.cutoff_day - {{ whole_setting('purchase_flag_days') }} and folds.last_day
    where daily.day < folds.cutoff_day or daily.buys > 0
    group by folds.fold_id, folds.role, daily.user_key, daily.item_key
)

select
    flags.fold_id,
    {{ id_of('flags.user_key') }} as user_id,
    {{ id_of('flags.item_key') }} as item_id,
    flags.had_view,
    flags.had_favorite,
    flags.had_cart,
    flags.had_buy,
    flags.label
from flags
{{ join_ids('purchase', 'flags.user_key') }}
{{ join_ids('purchase', 'flags.item_key') }}
