-- One row per validate or test fold, method and device: clicks hit, predicted and made.
{{ config(tags=['backtest']) }}

with predicted as (select *, 1 as clicked from {{ ref('click_predictions') }} where role != 'predict'),

actual as (
    select fold_id, impression_key, user_key, label as clicked
    from {{ ref('click_features') }}
    where role in ('validate', 'test')
),

methods as (select distinct method from {{ ref('int_click__score_counts') }}),

earlier as (
    select
        user_key,
        count(*) as impressions
    from {{ ref('int_click__impressions') }}
    where day_key < (select calendar.last_day from {{ ref('stg_click__calendar') }} as calendar)
    group by user_key
),

tallies as ({{ click_tally('predicted', 'actual', 'methods', unit='user_key') }})

select
    tallies.*,
    case
        when earlier.user_key is null then 'new users'
        when earlier.impressions < 50 then 'light users'
        when earlier.impressions < 500 then 'regular users'
        else 'heavy users'
    end as segment
from tallies
left join earlier on tallies.unit_key = earlier.user_key
