-- One row: the days of the log that are used, from first_day up to but not including cutoff_day.
{% set cutoff = given_cutoff('log') %}

with hours as (select * from {{ ref('stg_log__hours') }} where set_aside is null),

span as (select * from {{ ref('stg_log__span') }}),

verdict as ({{ last_day_verdict('hours', 'span') }}),

calendar as (
    select
        span.*,
        {{ cutoff or 'span.last_day + case when verdict.is_cut_short then 0 else 1 end' }} as cutoff_day
    from span
    left join verdict on true
)

select
    first_day,
    last_day,
    cutoff_day,
    case
        -- A host project that turns on no task of the log gives it no file.
        when first_day is null and exists (select 1 from {{ ref('stg_log__files') }})
            then concat(
                'The log has no usable events',
                {% if cutoff %}' before the cutoff',{% endif %}
                ': none has a user and is kept.'
            )
        when cutoff_day > last_day + 31
            then concat(
                'The cutoff is more than a month after the log ends, on ',
                {{ date_of_day('last_day') }}, '.'
            )
        else refusal
    end as refusal
from calendar
