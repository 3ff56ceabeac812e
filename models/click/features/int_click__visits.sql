-- One row per timeline and impression: the device's impression before it, and its visit.
--
-- A few rows to predict are older than the last labelled ones. If those saw them, the model would depend on which rows
-- are to be predicted, and with it every earlier prediction. So such a device has two timelines: its labelled rows
-- alone, and a second one with the rows to predict among copies of the labelled.
{{ partition_by('user_key', of='int_click__impressions', fan_out=2) }}

with impressions as (
    select
        fold_id, impression_key, user_key, item_key, guid_key, position, network,
        instant_ms, day_key, hour_key, ten_minute_slot, is_labelled
    from {{ ref('int_click__impressions') }}
),

overlapping as (
    select user_key
    from impressions
    where not {{ click_looks_ahead() }}
    group by user_key
    having min(case when not is_labelled then instant_ms end) <= max(case when is_labelled then instant_ms end)
),

timelines as (
    select impressions.*, overlapping.user_key is not null and not impressions.is_labelled as timeline
    from impressions
    left join overlapping on impressions.user_key = overlapping.user_key

    union all

    select
        null, impression_key, user_key, item_key, guid_key, position, network,
        instant_ms, day_key, hour_key, ten_minute_slot, is_labelled, true
    from impressions
    inner join overlapping using (user_key)
    where is_labelled
),

-- Of rows that tie in time, only the first has an earlier one above it. The running aggregates hand that to the rest.
stepped as (
    select
        *,
        nullif(lag(instant_ms) over in_order, instant_ms) as earlier_ms,
        coalesce(lag(position) over in_order, -1) as earlier_position,
        coalesce(instant_ms - lag(instant_ms) over in_order > 180000, true) as starts_visit
    from timelines
    window in_order as (partition by user_key, timeline order by instant_ms asc, position asc nulls first)
)

select
    timeline, fold_id, impression_key, is_labelled, user_key, item_key, guid_key, position, network,
    instant_ms, day_key, hour_key, ten_minute_slot,
    {{ click_log_gap('instant_ms - max(earlier_ms) over so_far') }} as log_gap_before,
    nullif(max_by(earlier_position, earlier_ms) over so_far, -1) as previous_position,
    max(case when starts_visit then instant_ms end) over so_far as visit_key
from stepped
window so_far as (partition by user_key, timeline order by instant_ms)
