-- Every impression read is staged or counted as unreadable or as a copy, each one of a fold has features,
-- and each one without a label has an answer.
with counts as (
    select
        (
            select sum(rows_read - rows_set_aside) from {{ ref('stg_click__files') }}
            where input = 'impressions'
        ) - (
            select coalesce(sum(amount), 0) from {{ ref('stg_click__notes') }}
            where check_name = 'already in another file'
        ) as readable,
        (select count(*) from {{ ref('stg_click__impressions') }}) as staged,
        (select sum(impressions) from {{ ref('stg_click__hours') }}) as census,
        (select sum(impressions - labelled) from {{ ref('stg_click__hours') }}) as unlabelled,
        (select count(fold_id) from {{ ref('int_click__impressions') }}) as in_folds,
        (select count(*) from {{ ref('click_features') }}) as feature_rows,
        (select count(user_previous_hour_impressions) from {{ ref('click_features') }}) as with_activity,
        (select count(*) from {{ ref('click_submission') }}) as answers
)

select * from counts
where not coalesce(
    readable = staged and staged = census and in_folds = feature_rows and feature_rows = with_activity
    and unlabelled = answers,
    false
)
