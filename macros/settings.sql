{# A setting's value: from the command line, else a host's var, else the quick preset if that is on, else the var.
   Command-line values bypass var(), which would run a path with braces in it as Jinja. #}
{% macro setting(name) %}
    {% set given = invocation_args_dict.get('vars') or {} %}
    {% if name in given %}
        {{ return(given[name]) }}
    {% elif var('nextbuy_preset') == 'quick' and name in var('nextbuy_quick') and name not in nextbuy.host_vars() %}
        {{ return(var('nextbuy_quick')[name]) }}
    {% endif %}
    {{ return(var(name)) }}
{% endmacro %}


{# A setting that is written into SQL as a whole number. #}
{% macro whole_setting(name, least=1) %}
    {{ return(whole_number(setting(name), name, least)) }}
{% endmacro %}


{# A setting that is true or false. #}
{% macro switch_setting(name) %}
    {% set given = nextbuy.setting(name) %}
    {% if given is not boolean %}
        {{ nextbuy.refuse(name ~ ' must be true or false, not ' ~ given ~ '.') }}
    {% endif %}
    {{ return(given is true) }}
{% endmacro %}


{# `value` as an integer, or a refusal that names the setting it came from. #}
{% macro whole_number(value, name, least=1) %}
    {% if execute and not ((value | string).isdigit() and value | int >= least) %}
        {{ refuse(name ~ ' must be a whole number of at least ' ~ least ~ ', not ' ~ value ~ '.') }}
    {% endif %}
    {{ return(value | int) }}
{% endmacro %}


{# A YYYY-MM-DD value of the named setting, as SQL for its day number. #}
{% macro day_literal(value, name) %}
    {% set parts = modules.re.fullmatch('([1-9][0-9]{3})-(0[1-9]|1[0-2])-([0-3][0-9])', value | string) %}
    {% set day = parts and modules.datetime.date(parts[1] | int, parts[2] | int, 1)
        + modules.datetime.timedelta(parts[3] | int - 1) %}
    {% if day | string != value | string %}
        {{ refuse(name ~ ' must be a day such as 2014-12-19, not ' ~ value ~ '.') }}
    {% endif %}
    {{ return(day_of_date("date '" ~ value ~ "'")) }}
{% endmacro %}


{# Every setting in force, for the Python models. #}
{% macro all_settings(names) %}
    {% if setting('nextbuy_preset') not in ['default', 'quick'] %}
        {{ refuse('nextbuy_preset must be default or quick.') }}
    {% endif %}
    {% set values = {} %}
    {% for name in names if name != 'nextbuy_quick' %}
        {% do values.update({name: plain_value(setting(name))}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# YAML reads 2014-12-19 as a date, which JSON cannot hold. #}
{% macro plain_value(value) %}
    {% if value is sequence and value is not string and value is not mapping %}
        {% set values = [] %}
        {% for one in value %}{% do values.append(plain_value(one)) %}{% endfor %}
        {{ return(values) }}
    {% endif %}
    {{ return(value | string if value is not none and value.isoformat is defined else value) }}
{% endmacro %}
