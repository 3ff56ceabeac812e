{# These nodes and all of nextbuy's that they are built from. #}
{% macro with_ancestors(nodes) %}
    {% set found = nodes | map(attribute='unique_id') | list %}
    {# The loop also visits what it appends. #}
    {% for id in found %}
        {% for parent in graph.nodes[id].depends_on.get('nodes', []) if parent.startswith('model.nextbuy.') %}
            {% do found.append(parent) if parent not in found %}
        {% endfor %}
    {% endfor %}
    {{ return(graph.nodes.values() | selectattr('unique_id', 'in', found) | sort(attribute='name')) }}
{% endmacro %}


{# Those of the nodes that belong to a fit, by task. Tasks that share the log may be fitted apart, so what is learned
   of the log is a fit of its own. It comes last, so that a refusal names a task where it can. #}
{% macro fits_among(nodes) %}
    {% set found = [] %}
    {% for node in nodes if nextbuy.is_of_fit(node) %}{% do found.append(node) %}{% endfor %}
    {% set fits = found | groupby('fqn.1') %}
    {{ return(fits | rejectattr('grouper', 'eq', 'log') | list + fits | selectattr('grouper', 'eq', 'log') | list) }}
{% endmacro %}


{# Refuses a daily build of the `selected` nodes unless each of their tasks has a whole fit with these settings. #}
{% macro require_saved_fits(selected) %}
    {% set builds = nextbuy.recorded_builds() %}
    {% set way_out = 'Fit it with a full build, without nextbuy_predict_only.' %}
    {% for task, nodes in nextbuy.fits_among(nextbuy.with_ancestors(selected)) %}
        {% set saved, missing = [], [] %}
        {% for node in nodes %}
            {% set is_saved = node.name in builds and adapter.get_relation(node.database, node.schema, node.alias) %}
            {% do saved.append(builds[node.name]) if is_saved else missing.append(node.name) %}
        {% endfor %}
        {% set fit = saved | max(attribute='began_at') %}
        {% if not saved %}
            {{ nextbuy.refuse('This warehouse has no saved model of ' ~ task ~ '. ' ~ way_out) }}
        {% elif missing %}
            {{ nextbuy.refuse('The saved model of ' ~ task ~ ' lacks ' ~ missing | join(', ') ~ '. ' ~ way_out) }}
        {% elif not fit.has_same_keys %}
            {{ nextbuy.refuse('This DuckDB gives ids other keys than the saved model of ' ~ task ~ ' has. ' ~ way_out) }}
        {% endif %}
        {% set older = saved | rejectattr('began_at', 'eq', fit.began_at) | map(attribute='name') | join(', ') %}
        {% if older %}
            {{ nextbuy.refuse('The last fit of ' ~ task ~ ' did not get to ' ~ older ~ '. ' ~ way_out) }}
        {% endif %}
        {% set changes = nextbuy.changed_settings(task, fromjson(fit.settings)) | join('; ') %}
        {% if changes %}
            {{ nextbuy.refuse(
                'The saved model of ' ~ task ~ ' was fitted with ' ~ changes ~ '. '
                ~ 'To change that, run a full build, without nextbuy_predict_only.'
            ) }}
        {% endif %}
        {% do log(
            'Scoring ' ~ task ~ ' with the model of ' ~ fit.began_at.strftime('%Y-%m-%d %H:%M') ~ ' UTC. '
            ~ 'Its tables and backtests keep their rows.', info=task != 'log'
        ) %}
    {% endfor %}
{% endmacro %}


{# In words, each setting of a task that differs from the `fitted` ones and may not. #}
{% macro changed_settings(task, fitted) %}
    {% set meta, changes = graph.nodes['model.nextbuy.int_settings'].config.meta, [] %}
    {% for name, value in fromjson(tojson(nextbuy.all_settings(meta.defaults))).items() %}
        {% set earlier = fitted.get(name, meta.defaults[name]) %}
        {% if name.startswith(('nextbuy_', task ~ '_')) and value != earlier
            and not modules.re.search('(' ~ meta.daily | join('|') ~ ')$', name) %}
            {% do changes.append(name ~ ' ' ~ tojson(earlier) ~ ', not ' ~ tojson(value)) %}
        {% endif %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}


{# Refuses to fit on what a daily build left, which has no fold to learn from. #}
{% macro refuse_fit_on_daily_tables(selected) %}
    {% set builds, rebuilt = nextbuy.recorded_builds(), selected | map(attribute='name') | list %}
    {% for task, nodes in nextbuy.fits_among(selected) %}
        {% for node in nextbuy.with_ancestors(nodes) if node.name not in rebuilt and builds.get(node.name, {}).is_daily %}
            {{ nextbuy.refuse(
                'The last build had nextbuy_predict_only, and left nothing to fit or backtest ' ~ task ~ ' on. '
                ~ 'Select all that it is built from: --select +nextbuy.' ~ task
            ) }}
        {% endfor %}
    {% endfor %}
{% endmacro %}
