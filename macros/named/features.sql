{# Model: one row per candidate, with the columns that `named_feature_meanings` describes. Without a named feature it
   has no rows, so join it with a left join. #}
{% macro named_candidate_features(task) %}
{% set candidates, history = ref('int_' ~ task ~ '__candidates'), ref('int_' ~ task ~ '__named_history') %}
{% set tallies = {'user': ref('int_' ~ task ~ '__named_users'), 'item': ref('int_' ~ task ~ '__named_items')} %}
{% set files = {'user': staged(task, 'users'), 'item': staged(task, 'items')} %}
{% set features, logged = features_of(task), features_of(task, ['events']) %}
{# A category is seen from each side that can have it: `brand` from the item, a column of the log from both. #}
{% set crosses = [] %}
{% for feature in features if not feature.is_number %}
    {% for side, other in [('item', 'user'), ('user', 'item')] if feature.input in ['events', side ~ 's'] %}
        {% do crosses.append((feature.name, side, other)) %}
    {% endfor %}
{% endfor %}
{{ partition_by('user_key', of='int_' ~ task ~ '__candidates', fan_out=named_fan_out(), joins_as_written=true) }}

{% if not features %}
select fold_id, user_key, item_key from {{ candidates }} where false
{% else %}
with
{% for side in ['user', 'item'] %}
{{ side }}_profiles as (
    select
        fold_id,
        {{ side }}_key
        {%- for feature in tallied_features(task, side) %}
            {%- set is_it = "feature = '" ~ feature.name ~ "'" %}
            {%- if feature.is_number %},
        max(mean) filter (where {{ is_it }}) as {{ feature.name }},
        max(latest) filter (where {{ is_it }}) as {{ feature.name }}__latest
            {%- else %},
        max_by(value, (events, value)) filter (where {{ is_it }}) as {{ feature.name }},
        sum(events) filter (where {{ is_it }}) as {{ feature.name }}__events
            {%- endif %}
        {%- endfor %}
    from {{ tallies[side] }}
    group by fold_id, {{ side }}_key
),

-- Each value among all the {{ side }}s' events. A rare value's rate is drawn towards that of all values.
{{ side }}_totals as (
    select
        fold_id,
        feature,
        value,
        {{ ratio('sum(events)', 'sum(sum(events)) over whole') }} as popularity,
        {{ smoothed_rate(
            'sum(hits)', 'sum(events)', ratio('sum(sum(hits)) over whole', 'sum(sum(events)) over whole'), 20
        ) }} as rate
    from {{ tallies[side] }}
    group by fold_id, feature, value
    window whole as (partition by fold_id, feature)
),
{% endfor %}

{% if logged %}
pairs as (
    select
        fold_id,
        user_key,
        item_key
        {%- for feature in logged %},
        {{ latest_value(feature.name) }} as {{ feature.name }}
        {%- endfor %}
    from {{ history }}
    inner join {{ candidates }} using (fold_id, user_key, item_key)
    group by fold_id, user_key, item_key
),
{% endif %}

valued as (
    select
        candidates.fold_id,
        candidates.user_key,
        candidates.item_key
        {%- for feature in features %}
            {%- for side in ['user', 'item'] %}
                {%- if feature.input == side ~ 's' %},
        {{ side }}_file.{{ feature.name }} as {{ feature.name }}__{{ side }}
                {%- else %}
                    {%- set more = 'latest' if feature.is_number else 'events' %},
        {{ side }}_profiles.{{ feature.name }} as {{ feature.name }}__{{ side }},
        {{ side }}_profiles.{{ feature.name }}__{{ more }} as {{ feature.name }}__{{ side }}_{{ more }}
                {%- endif %}
            {%- endfor %}
        {%- endfor %}
        {%- for feature in logged %},
        pairs.{{ feature.name }} as {{ feature.name }}__pair
        {%- endfor %}
    from {{ candidates }} as candidates
    {%- for side in ['user', 'item'] %}
    left join {{ files[side] }} as {{ side }}_file on candidates.{{ side }}_key = {{ side }}_file.{{ side }}_key
    left join {{ side }}_profiles
        on candidates.fold_id = {{ side }}_profiles.fold_id and candidates.{{ side }}_key = {{ side }}_profiles.{{ side }}_key
    {%- endfor %}
    {%- if logged %}
    left join pairs
        on candidates.fold_id = pairs.fold_id and candidates.user_key = pairs.user_key and candidates.item_key = pairs.item_key
    {%- endif %}
)

select
    valued.fold_id,
    valued.user_key,
    valued.item_key
    {%- for feature in features if feature.is_number %}
        {%- for view in ['user', 'item'] + (['user_latest', 'item_latest', 'pair'] if feature.input == 'events' else []) %},
    cast(valued.{{ feature.name }}__{{ view }} as float) as {{ feature.name }}__{{ view }}
        {%- endfor %},
    cast(valued.{{ feature.name }}__item - valued.{{ feature.name }}__user as float) as {{ feature.name }}__gap
    {%- endfor %}
    {%- for feature in logged if not feature.is_number %},
    valued.{{ feature.name }}__pair
    {%- endfor %}
    {%- for name, side, other in crosses %}
        {%- set own, overall = 'own_' ~ loop.index, 'overall_' ~ loop.index %}
        {%- set share = smoothed_rate(
            'coalesce(' ~ own ~ '.events, 0)', 'coalesce(valued.' ~ name ~ '__' ~ other ~ '_events, 0)', overall ~ '.popularity', 10
        ) %},
    valued.{{ name }}__{{ side }},
    cast({{ overall }}.popularity as float) as {{ name }}__{{ side }}_popularity,
    cast({{ overall }}.rate as float) as {{ name }}__{{ side }}_rate,
    cast({{ share }} as float) as {{ name }}__{{ other }}_share,
    cast({{ share }} / {{ overall }}.popularity as float) as {{ name }}__{{ other }}_lift
    {%- endfor %}
from valued
{%- for name, side, other in crosses %}
    {%- set own, overall = 'own_' ~ loop.index, 'overall_' ~ loop.index %}
left join (select * from {{ tallies[other] }} where feature = '{{ name }}') as {{ own }}
    on
        valued.fold_id = {{ own }}.fold_id
        and valued.{{ other }}_key = {{ own }}.{{ other }}_key
        and valued.{{ name }}__{{ side }} = {{ own }}.value
left join (select * from {{ other }}_totals where feature = '{{ name }}') as {{ overall }}
    on valued.fold_id = {{ overall }}.fold_id and valued.{{ name }}__{{ side }} = {{ overall }}.value
{%- endfor %}
{% endif %}
{% endmacro %}
