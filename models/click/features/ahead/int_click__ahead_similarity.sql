-- One row per impression of a fold whose video has a vector: its mean cosine with those that the device saw before.
-- The mean of cosines is one product with a running sum of unit vectors, so a busy device costs no more for each row.
{{ partition_by('user_key', of='int_click__visits', fan_out=5) }}

with lengths as (
    select
        *,
        sqrt(
            0
            {% for axis in click_axes() %}
                + power(ahead_item_by_user_{{ axis }}, 2)
            {% endfor %}
        ) as length
    from {{ ref('int_click__ahead_item_vectors') }}
),

-- In ten-thousandths, so that the sums are exact.
units as (
    select
        {% for axis in click_axes() %}
            cast(floor(ahead_item_by_user_{{ axis }} / length * 10000 + 0.5) as smallint) as axis_{{ axis }},
        {% endfor %}
        item_key
    from lengths
    where length > 0
)

select
    visits.fold_id,
    visits.impression_key,
    visits.user_key,
    cast((
        0
        {% for axis in click_axes() %}
            + units.axis_{{ axis }} * cast(sum(units.axis_{{ axis }}) over earlier as bigint)
        {% endfor %}
    ) / 1e8 / nullif(count(*) over earlier, 0) as float) as ahead_item_similarity
from {{ ref('int_click__visits') }} as visits
inner join units on visits.item_key = units.item_key
window
    earlier as (
        partition by visits.user_key
        order by visits.instant_ms asc, visits.position asc nulls first, visits.item_key asc, visits.impression_key asc
        rows between unbounded preceding and 1 preceding
    )
qualify visits.fold_id is not null
