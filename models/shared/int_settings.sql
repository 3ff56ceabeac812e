-- One row: every setting in force. Python models cannot read vars, so they read this.
{% set events_model = setting('nextbuy_events_model') %}
{# The host's model, or one written as package.model. dbt warns of a ref to the host that does not name it. #}
{% set path = ([project_name] + (events_model or '').split('.'))[-2:] %}
{% set events_table = ref(*path) | string if events_model else none %}
{% set settings = all_settings(model.config.meta.defaults) if execute else {} %}
{% set nodes = graph.nodes.values() | selectattr('package_name', 'eq', 'nextbuy') if execute else [] %}

select
    {{ text_literal(tojson(settings)) }} as settings,
    {{ text_literal(tojson({
        'raw_schema': target.schema ~ '_raw',
        'enabled_tasks': tasks_of(nodes | selectattr('resource_type', 'eq', 'model')),
        'nextbuy_events_table': events_table,
        'nextbuy_items_table': host_table('nextbuy_items'),
        'nextbuy_users_table': host_table('nextbuy_users'),
        'fitted_feature_kinds': fitted_feature_kinds(),
        'memory_megabytes': memory_megabytes() if execute else 0
    })) }} as derived
