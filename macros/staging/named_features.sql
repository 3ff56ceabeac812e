{# The columns that --feature gave one of a task's inputs: `events`, `impressions`, `items` or `users`. Each is as
   {'name': 'feature_brand', 'is_number': false}. Only the files can tell, so the list is empty before they are read,
   as when dbt parses or lints, and in unit tests. #}
{% macro named_features(task, input) %}
    {% set found = [] %}
    {% if execute and model.resource_type != 'unit_test' and nextbuy.setting('nextbuy_features') %}
        {% set view = api.Relation.create(
            target.database if target.type == 'duckdb' else none,
            target.schema ~ '_raw',
            nextbuy.source_of(task) ~ '_' ~ ('user_file' if input == 'users' else input)
        ) %}
        {% for column in adapter.get_columns_in_relation(view) if column.name.startswith('feature_') %}
            {% do found.append({'name': column.name, 'is_number': column.dtype | lower == 'double'}) %}
        {% endfor %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{# Model: one row per user of the user file, which may repeat users. #}
{% macro user_catalogue(task) %}
select
    users.user_key
    {%- for feature in named_features(task, 'users') %},
    min(users.{{ feature.name }}) as {{ feature.name }}
    {%- endfor %}
from {{ raw_input(task, 'user_file') }} as users
where users.user_key is not null
group by users.user_key
{% endmacro %}


{# Model: which named features are numbers. It is saved with the model, so that `predict` reads them the same way. #}
{% macro feature_kinds(task) %}
{{ config(tags=['learned']) }}
-- depends_on: {{ staged(task, 'files') }}
select name, is_number
from (
    values
    (cast(null as string), false)
    {%- for input in ['impressions' if task == 'click' else 'events', 'items', 'users'] %}
        {%- for feature in named_features(task, input) %},
    ('{{ feature.name }}', {{ feature.is_number }})
        {%- endfor %}
    {%- endfor %}
) as kinds (name, is_number)
where name is not null
{% endmacro %}


{# What `feature_kinds` found in the fit, by source, for a build that only predicts. A ref would make a cycle. #}
{% macro fitted_feature_kinds() %}
    {% set kinds = {} %}
    {% if is_building() and setting('nextbuy_predict_only') and setting('nextbuy_features') %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' and node.name.endswith('__feature_kinds') %}
            {% set saved = api.Relation.create(node.database, node.schema, node.alias) %}
            {% set rows = run_query('select name, is_number from ' ~ saved) if adapter.get_columns_in_relation(saved) else [] %}
            {% for name, is_number in rows %}
                {% do kinds.setdefault(node.fqn[1], {}).update({name: true if is_number else false}) %}
            {% endfor %}
        {% endfor %}
    {% endif %}
    {{ return(kinds) }}
{% endmacro %}


{# As a package: the relation of the host's model that a setting names, as `model` or `package.model`.
   None where the setting is a path: one with a slash, or with a data file's ending. #}
{% macro host_table(name) %}
    {% set given = (setting(name) or '') | string %}
    {% set is_model = is_hosted() and modules.re.fullmatch(
        '(?i)\\w+(\\.(?!(csv|tsv|txt|tab|psv|dat|jsonl?|ndjson|parquet|pq|xls[xm]|gz|zip)$)\\w+)?', given
    ) %}
    {{ return(ref(*([project_name] + given.split('.'))[-2:]) | string if is_model else none) }}
{% endmacro %}
