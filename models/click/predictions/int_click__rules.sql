-- One row per rule and impression to judge or predict, with a score from 0 to 1. To add a rule, add a line to `rules`:
-- it gets a threshold of its own on the validate fold. Where it gives null, the usual click rate stands in.
{{ config(materialized='view') }}

{% set rules = {
    'position_rate': 'position_click_rate',
    'user_rate_yesterday': 'yesterday_user_click_rate',
    'item_rate': 'item_click_rate',
} %}
{% if click_looks_ahead() %}
    {% do rules.update({'long_next_gap': '1 - 60 / (59 + exp(ahead_log_gap))'}) %}
{% endif %}

{% for method, score in rules.items() %}
    select
        '{{ method }}' as method,
        fold_id,
        role,
        impression_key,
        user_key,
        item_key,
        moment_key,
        label,
        cast(coalesce({{ score }}, usual.click_rate) as float) as score
    from {{ ref('click_features') }}
    inner join {{ ref('int_click__usual_rates') }} as usual using (day_key)
    where role != 'train'
    {{ 'union all' if not loop.last }}
{% endfor %}
