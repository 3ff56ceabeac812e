-- One row per month of first purchase and month since then.
with orders as (select *, {{ date_of_day('day') }} as date from {{ ref('int_log__user_days') }} where buys > 0),

calendar as (
    select {{ date_of_day('least(cutoff_day, last_day + 1)') }} as end_date from {{ ref('stg_log__calendar') }}
),

-- Months are counted from the year 0, so that their differences are integers.
user_months as (
    select
        user_key,
        cast(year(date) * 12 + month(date) - 1 as int) as month_number,
        {{ amount_sum('revenue') }} as spend
    from orders
    group by 1, 2
),

activity as (
    select
        cohort_number,
        month_number,
        count(*) as buyers,
        {{ amount_sum('spend') }} as spend
    from (select *, min(month_number) over (partition by user_key) as cohort_number from user_months) as dated
    group by cohort_number, month_number
),

cohorts as (select cohort_number, buyers as customers from activity where month_number = cohort_number),

months as (select distinct month_number from activity)

select
    make_date({{ quotient('cohorts.cohort_number', 12) }}, cohorts.cohort_number % 12 + 1, 1) as cohort,
    months.month_number - cohorts.cohort_number as months_later,
    cohorts.customers,
    coalesce(activity.buyers, 0) as buyers,
    {{ ratio('coalesce(activity.buyers, 0)', 'cohorts.customers') }} as retention,
    activity.spend,
    months.month_number < year(calendar.end_date) * 12 + month(calendar.end_date) - 1 as is_whole_month
from cohorts
inner join months on cohorts.cohort_number <= months.month_number
cross join calendar
left join activity on cohorts.cohort_number = activity.cohort_number and months.month_number = activity.month_number
