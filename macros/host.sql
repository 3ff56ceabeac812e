{# Whether nextbuy is a package of another project. #}
{% macro is_hosted() %}{{ return(project_name != 'nextbuy') }}{% endmacro %}


{# Whether dbt was started by anything but the command `nextbuy`. #}
{% macro is_plain_dbt() %}{{ return(not (invocation_args_dict.get('vars') or {}).get('called_by_nextbuy')) }}{% endmacro %}


{# dbt's `ref` for this package's own models. It would otherwise prefer a host's model of the same name.
   A Python model must name the package itself. #}
{% macro ref() %}
    {% set is_ours = project_name != 'nextbuy' and model.package_name == 'nextbuy'
        and varargs | length == 1 and model.language != 'python' %}
    {{ return(builtins.ref('nextbuy', *varargs, **kwargs) if is_ours else builtins.ref(*varargs, **kwargs)) }}
{% endmacro %}


{# The vars that a host project sets for all packages or for this one, in dbt_project.yml or vars.yml. #}
{% macro host_vars() %}
    {% set given = adapter.config.vars.to_dict() if nextbuy.is_hosted() else {} %}
    {{ return(given | list + (given.get('nextbuy') or {}) | list) }}
{% endmacro %}


{# Run-start hook: stops plain dbt before it changes anything. The command `nextbuy` has checks of its own. #}
{% macro check_before_building() %}
    {% if execute and flags.WHICH in ['run', 'build', 'seed', 'retry'] and nextbuy.is_plain_dbt() %}
        {% set ours = graph.nodes.values()
            | selectattr('package_name', 'eq', 'nextbuy') | selectattr('resource_type', 'in', ['model', 'seed']) | list %}
        {% set selected = ours | selectattr('unique_id', 'in', selected_resources) | list %}
        {% if selected %}
            {% do nextbuy.refuse_unknown_vars(nextbuy.tasks_of(ours)) %}
            {% do nextbuy.refuse_unusable_settings(nextbuy.tasks_of(selected)) %}
            {% if target.type == 'duckdb' %}
                {% do nextbuy.require_saved_fits(selected) if nextbuy.setting('nextbuy_predict_only')
                    else nextbuy.refuse_fit_on_daily_tables(selected) %}
                {% do nextbuy.refuse_to_replace_others(ours, selected) %}
                {% do nextbuy.start_build_record() %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# The tasks that some of these nodes belong to. #}
{% macro tasks_of(nodes) %}
    {{ return(nodes | map(attribute='fqn.1') | select('in', nextbuy.log_tasks() + ['reorder', 'session', 'click']) | unique | list) }}
{% endmacro %}


{# Refuses a var that looks like a setting of nextbuy or of one of `tasks`, and is none. #}
{% macro refuse_unknown_vars(tasks) %}
    {% set known = graph.nodes['model.nextbuy.int_settings'].config.meta.defaults | list
        + adapter.config.dependencies | list + (nextbuy.setting('nextbuy_other_vars') or []) %}
    {% set scoped = (adapter.config.vars.to_dict().get('nextbuy') or {}) if nextbuy.is_hosted() else {} %}
    {% for name in nextbuy.host_vars() + (invocation_args_dict.get('vars') or {}) | list if name not in known %}
        {% if name in scoped or (name | lower).split('_')[0] in ['nextbuy'] + tasks %}
            {{ nextbuy.refuse(
                'There is no setting ' ~ name ~ ". nextbuy's dbt_project.yml lists them all. "
                ~ 'If the var is your own, say so with nextbuy_other_vars: [' ~ name ~ '].'
            ) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Refuses settings under which plain dbt would replace good results with useless ones. #}
{% macro refuse_unusable_settings(tasks) %}
    {% if nextbuy.switch_setting('nextbuy_predict_only') and target.type != 'duckdb' %}
        {{ nextbuy.refuse('Plain dbt keeps a model on DuckDB only. Remove nextbuy_predict_only, or use `nextbuy predict`.') }}
    {% endif %}
    {% if nextbuy.is_hosted() and not nextbuy.setting('nextbuy_events_model') %}
        {% for task in tasks if not nextbuy.setting(task ~ '_data') %}
            {{ nextbuy.refuse(
                'The task ' ~ task ~ ' has no data. Set the var nextbuy_events_model to your model of events, or '
                ~ task ~ '_data to your files.'
            ) }}
        {% endfor %}
    {% endif %}
{% endmacro %}
