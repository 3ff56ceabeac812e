-- One row: every setting in force. Python models cannot read vars, so they read this.
{% set events_model = setting('nextbuy_events_model') %}
{% set events_table = ref(events_model) | string if events_model else none %}
{% set settings = all_settings(model.config.meta.defaults) if execute else {} %}

select
    {{ text_literal(tojson(settings)) }} as settings,
    {{ text_literal(tojson({
        'raw_schema': target.schema ~ '_raw',
        'nextbuy_events_table': events_table,
        'memory_megabytes': memory_megabytes() if execute else 0
    })) }} as derived
