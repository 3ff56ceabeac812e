-- One row per impression of a fold: what its device had been shown until then.
{{ partition_by('user_key', of='int_click__visits', fan_out=3) }}

with visits as (select * from {{ ref('int_click__visits') }}),

-- Sorting is the cost here, so rows too old to be counted are left out first.
needed as (
    select
        user_key,
        min(day_key) as first_day,
        min(visit_key) as first_visit
    from visits
    where fold_id is not null
    group by user_key
),

hour_before as (
    select
        visits.user_key,
        visits.timeline,
        visits.hour_key + 1 as hour_key,
        cast(count(*) as int) as impressions
    from visits
    group by visits.user_key, visits.timeline, visits.hour_key
)

select
    fold_id,
    impression_key,
    user_key,
    log_gap_before,
    previous_position,
    {% if click_counts_so_far() %}
        {{ click_so_far([], 'day') }} as user_day_so_far,
        {{ click_so_far([], 'slot') }} as user_slot_so_far,
        {{ click_so_far(['position'], 'day') }} as user_position_day_so_far,
        {{ click_so_far(['position'], 'slot') }} as user_position_slot_so_far,
        {{ click_so_far(['network'], 'hour') }} as user_network_hour_so_far,
        {{ click_so_far(['network'], 'slot') }} as user_network_slot_so_far,
        {{ click_so_far(['previous_position'], 'day') }} as user_previous_position_day_so_far,
        {{ click_so_far(['guid_key', 'item_key'], 'day') }} as user_guid_item_day_so_far,
        cast(rank() over (partition by user_key, timeline, visit_key, position order by instant_ms) - 1 as int)
            as user_position_visit_so_far,
    {% endif %}
    coalesce(hour_before.impressions, 0) as user_previous_hour_impressions
from visits
inner join needed using (user_key)
left join hour_before using (user_key, timeline, hour_key)
where (day_key >= first_day or visit_key >= first_visit)
{{ 'qualify' if click_counts_so_far() else 'and' }} fold_id is not null
