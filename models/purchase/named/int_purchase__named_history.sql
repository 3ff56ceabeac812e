-- One row per fold and event before its cutoff, with the columns named with --feature. Empty if none is.
{{ config(materialized='view') }}
{% set features = features_of('purchase') %}

select
    folds.fold_id,
    events.user_key,
    events.item_key,
    {% for feature in features %}
        {{ feature.input }}.{{ feature.name }},
    {% endfor %}
    events.minute as moment,
    events.kind = 'buy' as is_hit
from {{ ref('stg_log__events') }} as events
left join {{ ref('stg_log__items') }} as items on events.item_key = items.item_key
left join {{ ref('stg_log__users') }} as users on events.user_key = users.user_key
inner join {{ ref('purchase_folds') }} as folds on events.day < folds.cutoff_day
where {{ 'true' if features else 'false' }}
