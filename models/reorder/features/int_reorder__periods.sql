-- One row per labelled fold of a log with real times: its cutoff, and the last day on which its target orders may fall.
-- Periods are measured in returns, so that they suit a daily grocer and a shop visited twice a year alike.
{{ config(tags=['fold_design']) }}
{% set earlier_folds = whole_setting('reorder_earlier_folds', 0) %}

with returns as (select * from {{ ref('int_reorder__returns') }}),

-- A quarter each, as in the other tasks: a few weeks' score is mostly their luck.
-- A short period would judge only the frequent buyers. Four returns a user reach most of the others too.
holdout as (select least(0.25 * count(*), 4 * count(distinct user_key)) as returns from returns),

days as (
    select
        known_day as day,
        -- A day on which nobody returns belongs to the next one.
        coalesce(known_day - lag(known_day) over (order by known_day), 1) as days,
        count(*) as returns,
        sum(candidates) as candidates
    from returns
    group by known_day
),

-- From the end, each holdout takes the whole days that come nearest to its size, and at least one.
tested as (
    select
        days.*,
        row_number() over later = 1 or (sum(days.returns) over later) - days.returns / 2 <= holdout.returns as is_test
    from days
    cross join holdout
    window later as (order by days.day desc)
),

validated as (
    select
        tested.*,
        row_number() over later = 1 or (sum(tested.returns) over later) - tested.returns / 2 <= holdout.returns
            as is_validate
    from tested
    cross join holdout
    where not tested.is_test
    window later as (order by tested.day desc)
),

-- A period holds one order of a user, so small data needs many short ones. Rows to spare buy longer ones.
train_size as (
    select
        least(
            max(holdout.returns),
            sum(validated.returns) / {{ earlier_folds + 2 }}
            * greatest(1, sum(validated.candidates) / {{ whole_setting('reorder_training_rows') }})
        ) as returns
    from validated
    cross join holdout
    where not validated.is_validate
),

-- Nine users in ten never stayed away for longer.
usual_wait as (
    select percentile_cont(0.9) within group (order by longest.days) as days
    from (select max(known_day - previous_day) as days from returns group by user_key) as longest
),

held_out as (
    select 'test' as role, day, days from tested
    where is_test
    union all
    select 'validate' as role, day, days from validated
    where is_validate
),

-- One cutoff may be lucky, so a holdout takes several where each still leaves the users time to come back.
holdout_sizes as (
    select
        held_out.role,
        max(held_out.day) as last_day,
        sum(held_out.days) as days,
        greatest(1, least(8, floor(sum(held_out.days) / max(usual_wait.days)))) as periods
    from held_out
    cross join usual_wait
    group by held_out.role
),

assigned as (
    select
        held_out.role,
        held_out.day,
        floor((holdout_sizes.last_day - held_out.day) * holdout_sizes.periods / holdout_sizes.days) as periods_back
    from held_out
    inner join holdout_sizes on held_out.role = holdout_sizes.role
    union all
    select
        'train' as role,
        validated.day,
        floor((sum(validated.returns) over (order by validated.day desc) - validated.returns) / train_size.returns)
            as periods_back
    from validated
    cross join train_size
    where not validated.is_validate
),

periods as (
    select role, min(day) as cutoff_day, max(day) as last_label_day
    from assigned
    group by role, periods_back
),

horizon as (
    select min(cutoff_day) as first_held_day, max(last_label_day - cutoff_day) as days
    from periods
    where role <> 'train'
)

select
    cast(row_number() over (order by periods.cutoff_day desc) as int) as fold_id,
    periods.role,
    periods.cutoff_day,
    -- A train fold looks as far ahead as a holdout, or the model would learn that what sells today sells for ever.
    case
        when periods.role <> 'train' then periods.last_label_day
        else greatest(periods.last_label_day, least(periods.cutoff_day + horizon.days, horizon.first_held_day - 1))
    end as last_label_day
from periods
cross join horizon
qualify
    periods.role <> 'train'
    or row_number() over (partition by periods.role order by periods.cutoff_day desc) <= {{ earlier_folds + 1 }}
