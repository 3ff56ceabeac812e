-- One row per video and day: its labelled impressions of the day before.
with yesterday as (
    select item_key, day_key + 1 as day_key, clicked_by_midnight, reaction_seconds
    from {{ ref('int_click__impressions') }}
    where is_labelled
),

totals as (
    select
        item_key,
        day_key,
        cast(sum(clicked_by_midnight) as int) as yesterday_item_clicks,
        {{ click_rate() }} as yesterday_item_click_rate
    from yesterday
    group by item_key, day_key
),

clicks as (select * from yesterday where clicked_by_midnight = 1),

reactions as (
    {{ click_distribution('clicks', ['item_key', 'day_key'], 'reaction_seconds', 'yesterday_item_reaction', ['sd']) }}
)

select * from totals left join reactions using (item_key, day_key)
