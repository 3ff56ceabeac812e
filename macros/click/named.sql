{# The named features of all three inputs. `column` is the name in click_features, where one that ends in _id or _key
   would be taken for an identifier. No feature's own name has two underscores in a row. #}
{% macro click_named() %}
    {% set found = [] %}
    {% for feature in nextbuy.features_of('click', ['impressions', 'items', 'users']) %}
        {% set ending = '__value' if feature.name.endswith(('_id', '_key')) else '' %}
        {% do found.append(dict(feature, column=feature.name ~ ending)) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# Those that are categories. #}
{% macro click_categories() %}
    {{ return(nextbuy.click_named() | rejectattr('is_number') | list) }}
{% endmacro %}


{# Model: for each named category, value, `key` and day on which they have a past together, their click rate over all
   earlier days. It starts from the value's, as if `strength` impressions had gone that way. #}
{% macro click_crossed_rate(key, strength) %}
with past as ({{ click_earlier_counts(ref('int_click__categories'), 'feature, category, ' ~ key) }})

select
    feature,
    category,
    {{ key }},
    day_key,
    cast(past.impressions as int) as impressions,
    cast({{ smoothed_rate('past.clicks', 'past.impressions', 'alone.click_rate', strength) }} as float) as click_rate
from past
inner join {{ ref('int_click__category_rates') }} as alone using (feature, category, day_key)
where past.impressions > 0
{% endmacro %}


{# Post-hook: comments on the columns that come from named features, which no YAML file can list. #}
{% macro click_describe_named(relation) %}
    {% set meanings = {
        '': 'The named feature NAME.',
        'value': 'The named feature NAME.',
        'batch_rank': "The place in its batch, 0 to 1, by NAME; for a category, by the user's click rate on it.",
        'click_rate': "The click rate of this NAME over all earlier days, pulled towards everyone's.",
        'past_impressions': 'Labelled impressions of this NAME on earlier days.',
        'user_click_rate': "The user's click rate on this NAME over all earlier days, pulled towards everyone's on it.",
        'user_past_impressions': "The user's labelled impressions of this NAME on earlier days.",
        'user_share': "The share of this NAME in the user's labelled impressions of earlier days.",
        'user_shown_lift': 'How much more clicked than usual, in log-odds, each NAME was that the user saw on earlier days.',
        'item_click_rate': "The item's click rate with this NAME over all earlier days, pulled towards all items' with it.",
    } %}
    {% if execute and target.type == 'duckdb' and nextbuy.click_named() %}
        {% for column in adapter.get_columns_in_relation(relation) %}
            {% set parts = modules.re.fullmatch('(prior_)?feature_(.+?)(?:__(.+))?', column.name) %}
            {% if parts and (parts[3] or '') in meanings %}
                {% set meaning = meanings[parts[3] or ''] | replace('NAME', parts[2]) %}
                comment on column {{ relation }}.{{ column.name }}
                is {{ nextbuy.text_literal(('A term of the prior, from: ' if parts[1] else '') ~ meaning) }};
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
