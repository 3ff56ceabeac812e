-- One row per impression of a fold that was shown with others: how it compares with them. A batch is what one user is
-- shown in one instant, so all of it is known when it is served. Folds sample whole batches.
-- No rows without click_running_counts.
-- depends_on: {{ ref('int_click__named_rates') }}
{{ partition_by('user_key', of='int_click__impressions', fan_out=2) }}

with impressions as (
    select * from {{ ref('int_click__impressions') }}
    where fold_id is not null and {{ click_counts_so_far() }}
),

batches as (
    select fold_id, user_key, instant_ms, cast(count(*) as int) as batch_size
    from impressions
    group by fold_id, user_key, instant_ms
    having count(*) > 1
),

batched as (
    select
        *,
        coalesce(item_click_rate, usual.click_rate) as item_rate,
        coalesce(user_item_so_far, 0) as times_seen
    from impressions
    inner join batches using (fold_id, user_key, instant_ms)
    inner join {{ ref('int_click__item_exposure') }} using (fold_id, impression_key, user_key, item_key)
    inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
    left join {{ ref('int_click__user_item_exposure') }} using (fold_id, impression_key, user_key)
    left join {{ ref('int_click__item_rates') }} using (item_key, day_key)
    {% if click_categories() %}
        left join {{ ref('int_click__named_rates') }} using (fold_id, impression_key, user_key)
    {% endif %}
)

select
    fold_id,
    impression_key,
    user_key,
    batch_size,
    {% for feature in click_named() if feature.input != 'users' %}
        {{ click_batch_rank(feature.name ~ ('' if feature.is_number else '__user_click_rate')) }}
            as {{ feature.name }}__batch_rank,
    {% endfor %}
    {{ click_batch_rank('item_age_hours') }} as batch_rank_by_age,
    {{ click_batch_rank('item_impressions_1h') }} as batch_rank_by_exposure,
    {{ click_batch_rank('item_rate') }} as batch_rank_by_click_rate,
    cast(item_age_hours - (min(item_age_hours) over batch) as float) as batch_hours_older,
    cast({{ ratio('item_impressions_1h', 'sum(item_impressions_1h) over batch') }} as float) as batch_exposure_share,
    cast(times_seen - (sum(times_seen) over batch) / batch_size as float) as batch_times_seen_more
from batched
window batch as (partition by fold_id, user_key, instant_ms)
