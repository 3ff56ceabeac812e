-- One row per impression of a fold whose user had been shown its item before. No rows without click_running_counts.
{{ partition_by('user_key', of='int_click__impressions', fan_out=2) }}

with impressions as (select * from {{ ref('int_click__impressions') }} where {{ click_counts_so_far() }}),

-- Most pairs meet once, and need no sorting.
repeated as (
    select
        user_key,
        item_key,
        min(case when clicked_by_midnight = 1 then day_key end) as first_click_day
    from impressions
    group by user_key, item_key
    having count(*) > 1
),

exposed as (
    select
        fold_id,
        impression_key,
        user_key,
        {{ click_anyone_so_far('user_key, item_key') }} as user_item_so_far,
        cast((instant_ms - {{ click_earlier('max', 'user_key, item_key') }}) / 1000 as float) as user_item_gap_before,
        coalesce(first_click_day < day_key, false) as user_item_was_clicked
    from impressions
    inner join repeated using (user_key, item_key)
)

select * from exposed
where fold_id is not null and user_item_so_far > 0
