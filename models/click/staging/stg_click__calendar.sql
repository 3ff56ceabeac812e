-- One row: the first and last full labelled day, the last labelled day that is no stray, and any refusal.
{{ config(post_hook="{{ nextbuy.refuse_on(this) }}") }}
{% set is_daily = setting('nextbuy_predict_only') is true %}

-- The rows to predict are named, so no answer depends on where the log ends, and a day in doubt counts.
with days as (
    select
        hours.day_key,
        sum(hours.labelled) as labelled,
        sum(hours.clicks) as clicks
    from {{ ref('stg_click__hours') }} as hours
    inner join {{ ref('stg_click__span') }} as span
        on hours.day_key >= span.first_day and (hours.day_key <= span.last_day or span.refusal is not null)
    where hours.set_aside is null and hours.labelled > 0
    group by hours.day_key
),

-- The usual day is the one that the median row falls on, which no number of stray days can move.
sized as (
    select
        *,
        sum(labelled) over (order by labelled, day_key) * 2 >= sum(labelled) over () as is_past_median
    from days
),

full_days as (
    select
        min(day_key) as first_day,
        max(day_key) as last_day
    from days
    where labelled * 2 >= (select min(sized.labelled) from sized where sized.is_past_median)
),

usable as (select user_key from {{ ref('stg_click__impressions') }} where set_aside is null),

repeated as (
    select impression_key
    from {{ ref('stg_click__impressions') }}
    group by impression_key, is_labelled
    having count(*) > 1
)

select
    first_day,
    last_day,
    (select max(days.day_key) from days) as last_labelled_day,
    coalesce(
        case
            when first_day is null and not {{ is_daily }}
                then 'The log has no usable impression that says whether it was clicked.'
            when (select sum(days.clicks) = sum(days.labelled) from days) and not {{ is_daily }}
                then 'Every labelled impression is a click. Write 0 for those not clicked; empty means to predict.'
        end,
        (
            select min(concat('More than one impression has the id ', {{ id_of('repeated.impression_key') }}, '.'))
            from repeated {{ join_ids('click', 'repeated.impression_key') }}
        ),
        {{ heavy_user_refusal('click', 'usable') }}
    ) as refusal
from full_days
