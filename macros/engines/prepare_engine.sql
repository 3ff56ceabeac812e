{# Run-start hook: applies nextbuy_memory and nextbuy_threads. A host project's connection is left as it is. #}
{% macro prepare_engine() %}
    {% if execute and target.profile_name == 'nextbuy' %}
        {{ return(adapter.dispatch('prepare_engine', 'nextbuy')()) }}
    {% endif %}
{% endmacro %}

{% macro default__prepare_engine() %}{% endmacro %}

{% macro duckdb__prepare_engine() %}
    {# dbt and its libraries take about 500 MB. Half of the rest is for the learner and for what DuckDB does not count. #}
    set memory_limit = '{{ (nextbuy.memory_megabytes() - 500) // 2 }}MB';
    set preserve_insertion_order = false;
    {% if not nextbuy.is_plain_dbt() %}
    {# `nextbuy` builds aside, and syncs the file once, when it publishes. #}
    set fsync_mode = 'NONE';
    {% endif %}
    {{ nextbuy.choose_optimizers() }}
    {% if nextbuy.setting('nextbuy_threads') is not none %}
    set threads = {{ nextbuy.whole_setting('nextbuy_threads') }};
    {% endif %}
{% endmacro %}


{# A statement for DuckDB, whose rewrite of `row_number() <= n` cannot spill to disk. None in a host project. #}
{% macro choose_optimizers(joins_as_written=false) %}
    {% if target.profile_name == 'nextbuy' %}
    set disabled_optimizers = 'top_n_window_elimination{{ ",join_order,build_side_probe_side" if joins_as_written }}';
    {% endif %}
{% endmacro %}


{# nextbuy_memory as a number. #}
{% macro memory_megabytes() %}
    {% set given = nextbuy.setting('nextbuy_memory') | string %}
    {% set size = modules.re.fullmatch('([0-9]+[.]?[0-9]*) ?([GM])I?B?', given | upper) %}
    {% set megabytes = (size[1] | float * (1000 if size[2] == 'G' else 1)) | int if size else 0 %}
    {% if megabytes < 700 %}
        {{ nextbuy.refuse('Memory must be a size of at least 700MB, such as --memory 8GB, not ' ~ given ~ '.') }}
    {% endif %}
    {{ return(megabytes) }}
{% endmacro %}
