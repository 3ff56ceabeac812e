-- One row per cutoff, item and one of its strongest neighbours, with a column for each co-visitation matrix.
{% set distance = whole_setting('session_pair_distance') %}
{% set pairs_per_row %}case when type_weight > 1 then 10 else {{ distance }} end{% endset %}
{{ partition_by('item_key', of='int_session__recent_items', fan_out=pairs_per_row) }}

with pairs as (
    select
        anchors.is_backtest,
        anchors.item_key,
        others.item_key as neighbour_key,
        anchors.recency,
        others.type_weight,
        abs(others.last_ms - anchors.last_ms) as ms_apart,
        least(abs(others.last_step - anchors.last_step), abs(others.first_step - anchors.first_step)) as steps_apart,
        case when others.last_step > anchors.first_step then 2 else 1 end as direction_weight,
        anchors.type_weight > 1 and others.type_weight > 1 as both_bought
    from {{ ref('int_session__recent_items') }} as others
    inner join {{ ref('int_session__recent_items') }} as anchors
        on others.is_backtest = anchors.is_backtest and others.session_key = anchors.session_key
    where others.item_key != anchors.item_key
),

matrices as (
    select
        is_backtest,
        item_key,
        neighbour_key,
        {{ covisitation(hours=24, weight='1') }} as viewed_sessions,
        {{ covisitation(hours=24, weight='type_weight') }} as type_weight,
        {{ covisitation(hours=24, weight=quotient('6 * recency * direction_weight', 'steps_apart')) }} as recent_weight,
        {{ covisitation(hours=14 * 24, weight='cast(both_bought as int)') }} as bought_sessions
    from pairs
    where (steps_apart <= {{ distance }} and ms_apart <= 86400000) or (both_bought and ms_apart <= 14 * 86400000)
    group by is_backtest, item_key, neighbour_key
),

blended as (
    select
        *,
        recent_weight + 5 * type_weight + 30 * bought_sessions as strength
    from matrices
),

strongest as (
    select
        *,
        cast(row_number() over (
            partition by is_backtest, item_key order by strength desc, neighbour_key asc
        ) as int) as neighbour_rank
    from blended
    qualify neighbour_rank <= {{ whole_setting('session_neighbours') }}
)

select
    *,
    cast(sum(strength) over (partition by is_backtest, item_key) as bigint) as item_strength
from strongest
