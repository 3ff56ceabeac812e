{#
    Build a model one range of a column at a time, so that memory stays bounded however large the log is.

        {{ partition_by('session_key', of='stg_session__events') }}

    The model stays plain SQL. Each step filters its result on `key`, which is never null, and DuckDB pushes that filter
    down to the inputs as far as it safely can. `fan_out` is SQL for the number of working rows that one row of `of`
    gives. Small inputs take one step. Spark partitions by itself.

    `joins_as_written` streams the first table of each join past the others. DuckDB's own order goes by estimates that
    a long chain of joins makes too small, and it then holds the widest rows in memory.
#}
{% macro partition_by(key, of, fan_out=1, joins_as_written=false) -%}
    {%- do ref(of) -%}
    {%- do config(materialized=stepwise(), meta={
        'partition': {'key': key, 'of': of, 'fan_out': fan_out}, 'joins_as_written': joins_as_written
    }) -%}
{%- endmacro %}


{# The name of the materialization that builds in steps. #}
{% macro stepwise() %}{{ return('partitioned' if target.type == 'duckdb' else 'table') }}{% endmacro %}


{# The first key of each step. Ranges, unlike hashes, let DuckDB skip the row groups of other steps.
   Where days are kept, only the rows of `of` from the day `new_from` on are work. #}
{% macro partition_starts(key, of, fan_out, new_from) %}
    {% set given = nextbuy.setting('nextbuy_partition_rows') %}
    {% set step_rows = nextbuy.whole_number(given or 2000 * nextbuy.memory_megabytes(), 'nextbuy_partition_rows') %}
    {% set source = ref(of) ~ ('' if new_from is none else ' where day >= ' ~ new_from) %}
    {% set rows, steps = run_query(
        'select count(*), coalesce(ceil(sum(' ~ fan_out ~ ') / ' ~ step_rows ~ '), 0) from ' ~ source
    )[0] | map('int') %}
    {% set starts = [-(2 ** 63)] %}
    {% if steps > 1 %}
        {% set query %}
            with sampled as (
                select {{ key }} as key, {{ fan_out }} as work from {{ source }}
                using sample {{ '%f' % (100 * [50000 / rows, 1] | min) }} percent (bernoulli)
            ),
            stepped as (select key, ceil({{ steps }} * sum(work) over (order by key) / sum(work) over ()) as step from sampled)
            select min(key)::varchar from stepped where step > 1 group by step
        {% endset %}
        {% do starts.extend(run_query(query).columns[0].values() | map('int')) %}
    {% endif %}
    {{ return(starts | sort) }}
{% endmacro %}


{# A table that is created by the query's first step and appended to by the others.
   Set by `partition_by` and by `keep_days`. #}
{% materialization partitioned, adapter='duckdb' %}
    {% set target_relation = this.incorporate(type='table') %}
    {% if nextbuy.is_kept() %}
        {% do store_raw_result('main', message='KEPT') %}
        {{ return({'relations': [target_relation]}) }}
    {% endif %}
    {% set meta = config.get('meta') %}
    {% set digests = nextbuy.day_digests(**meta.days) if meta.days else none %}
    {% set may_keep = digests and nextbuy.setting('nextbuy_predict_only') and not should_full_refresh() %}
    {% set new_from = nextbuy.first_new_day(target_relation, digests) if may_keep else none %}
    {% set starts = nextbuy.partition_starts(new_from=new_from, **meta.partition) if meta.partition else [-(2 ** 63)] %}

    {% if new_from is none %}{{ drop_relation_if_exists(load_cached_relation(this)) }}{% endif %}
    {{ run_hooks(pre_hooks) }}
    {% for first_key in starts %}
        {% call statement('main') %}
            {{ nextbuy.choose_optimizers(meta.joins_as_written) }}
            {% if loop.first and new_from is not none %}
                delete from {{ target_relation }} where day >= {{ new_from }};
            {% endif %}
            {% if loop.first and new_from is none %}create table {{ target_relation }} as
            {% else %}insert into {{ target_relation }}
            {% endif %}
            select * from (
                {{ compiled_code }}
            )
            where true
                {% if new_from is not none %}and day >= {{ new_from }}{% endif %}
                {% if not loop.first %}and {{ meta.partition.key }} >= {{ first_key }}{% endif %}
                {% if not loop.last %}and {{ meta.partition.key }} < {{ loop.nextitem }}{% endif %};
            {{ nextbuy.choose_optimizers() }}
        {% endcall %}
    {% endfor %}
    {{ run_hooks(post_hooks) }}
    {% do persist_docs(target_relation, model) %}
    {% if digests %}{% do nextbuy.record_days(target_relation, digests) %}{% endif %}
    {% do adapter.commit() %}

    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}
