-- One row per device and day: its labelled impressions of the day before.
with yesterday as (
    select user_key, day_key + 1 as day_key, position, clicked_by_midnight, reaction_seconds
    from {{ ref('int_click__impressions') }}
    where is_labelled
),

totals as (
    select
        user_key,
        day_key,
        cast(sum(clicked_by_midnight) as int) as yesterday_user_clicks,
        {{ click_rate() }} as yesterday_user_click_rate,
        cast(avg(position) as float) as yesterday_user_mean_position
    from yesterday
    group by user_key, day_key
),

clicks as (select * from yesterday where clicked_by_midnight = 1),

reactions as (
    {{ click_distribution(
        'clicks', ['user_key', 'day_key'], 'reaction_seconds', 'yesterday_user_reaction',
        ['max', 'min', 'mean', 'sd', 'median', 'kurtosis', 'q3']
    ) }}
)

select * from totals left join reactions using (user_key, day_key)
