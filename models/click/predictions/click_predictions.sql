-- One row per method, fold and impression that the method expects to be clicked.
with scores as (select * from {{ ref('int_click__method_scores') }}),

rule_thresholds as (select * from {{ ref('int_click__rule_thresholds') }}),

model_threshold as (select max(step) as step from {{ ref('int_click__threshold') }}),

-- A rule that could not be validated says yes above the log's click rate.
unvalidated as (
    select {{ ratio('sum(clicks)', 'sum(labelled)') }} as click_rate
    from {{ ref('stg_click__hours') }}
    where set_aside is null
),

flagged as (
    select scores.*
    from scores
    left join rule_thresholds on scores.method = rule_thresholds.method
    cross join model_threshold
    cross join unvalidated
    where
        case
            when scores.method = 'model' then {{ score_step('scores.score') }} >= model_threshold.step
            else coalesce(
                {{ click_millionths('scores.score') }} >= rule_thresholds.millionths,
                scores.score > unvalidated.click_rate + 1e-6
            )
        end
)

select
    flagged.fold_id,
    flagged.role,
    flagged.method,
    {{ id_of('flagged.impression_key') }} as impression_id,
    flagged.score,
    flagged.impression_key,
    flagged.user_key
from flagged
{{ join_ids('click', 'flagged.impression_key') }}
