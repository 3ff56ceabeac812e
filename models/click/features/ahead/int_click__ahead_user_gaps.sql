-- One row per device: the spread of its log gaps over the whole log.
{{ partition_by('user_key', of='int_click__visits', fan_out=2) }}

with gaps as (
    select
        visits.user_key,
        visits.log_gap_before,
        next_moments.ahead_log_gap
    from {{ ref('int_click__visits') }} as visits
    inner join {{ ref('int_click__ahead_next') }} as next_moments
        on visits.user_key = next_moments.user_key and visits.instant_ms = next_moments.moment_key
),

gaps_before as (
    {{ click_distribution('gaps', ['user_key'], 'log_gap_before', 'ahead_user_log_gaps_before', ['mean', 'sd']) }}
),

gaps_after as (
    {{ click_distribution(
        'gaps', ['user_key'], 'ahead_log_gap', 'ahead_user_log_gaps_after', ['mean', 'sd', 'median', 'skew']
    ) }}
)

select * from gaps_before inner join gaps_after using (user_key)
