{# What each ending of a named feature's columns means. `%s` is the feature. #}
{% macro named_feature_meanings(task) %}
    {% set hits = {'reorder': 'purchases that were reorders', 'session': 'events that were cart additions'}.get(
        task, 'events that were purchases'
    ) %}
    {{ return({
        'item': "The item's %s: from the item file, or else the mean or the commonest of its earlier events.",
        'user': "The user's %s: from the user file, or else the mean or the commonest of their earlier events.",
        'item_latest': "The %s of the item's last event.",
        'user_latest': "The %s of the user's last event.",
        'pair': "The %s of the user's last event with this item.",
        'gap': "The item's %s less the user's.",
        'item_popularity': "The share of all earlier events that had this item's %s.",
        'user_popularity': "The share of all earlier events that had this user's %s.",
        'item_rate': "For this item's %s, the smoothed share of " ~ hits ~ '.',
        'user_rate': "For this user's %s, the smoothed share of " ~ hits ~ '.',
        'user_share': "The smoothed share of the user's earlier events that had this item's %s.",
        'item_share': "The smoothed share of the item's earlier events that had this user's %s.",
        'user_lift': "How many times more often than everyone the user chose this item's %s.",
        'item_lift': "How many times more often than all items this one met this user's %s.",
        'session_gap': "The item's %s less the mean of the session's items.",
        'session_share': "The share of the session's interest that went to items with this item's %s.",
        'is_last': "Whether the session's last item has this item's %s.",
    }) }}
{% endmacro %}


{# Post-hook: comments on those columns of a task's feature table, which no YAML can know of. #}
{% macro describe_named_features(relation) %}
    {% set task = model.fqn[1] %}
    {% if execute and target.type == 'duckdb' and model.name == task ~ '_features' and nextbuy.setting('nextbuy_features') %}
        {% set meanings = nextbuy.named_feature_meanings(task) %}
        {% for column in adapter.get_columns_in_relation(relation) %}
            {% set parts = modules.re.fullmatch('feature_(\\w+?)__(\\w+)', column.name) %}
            {% if parts and parts[2] in meanings %}
                comment on column {{ relation }}.{{ column.name }} is {{ nextbuy.text_literal(meanings[parts[2]] % parts[1]) }};
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
