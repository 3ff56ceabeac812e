-- One row per fold: a cutoff, and the days after it whose purchases are the labels. Fold 0 is the live prediction.
-- depends_on: {{ ref('int_log__users') }}
with days as (
    select
        day,
        not is_promotion as may_label
    from {{ ref('int_purchase__promotions') }}
)

select * from ({{ time_folds('purchase', 'days') }}) as folds
