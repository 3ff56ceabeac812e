{# One of a task's loaded inputs. The files model makes the source, so it must run first. #}
{% macro raw_input(task, input) %}
    {% do staged(task, 'files') %}
    {{ return(source(source_of(task), input)) }}
{% endmacro %}


{# Whether the task's data came from the simulator, as a SQL expression. #}
{% macro is_simulated(task) -%}
    (select coalesce(bool_or(simulated), false) from {{ staged(task, 'files') }})
{%- endmacro %}


{# The join that `id_of` needs: {{ join_ids('purchase', 'scores.user_key') }}. #}
{% macro join_ids(task, key) -%}
    {%- set alias = key.split('.')[-1] ~ '_ids' -%}
    left join {{ staged(task, 'ids') }} as {{ alias }} on {{ key }} = {{ alias }}.text_key
{%- endmacro %}


{# The user's own id for a key. A whole number is its own key, so only other ids are looked up. #}
{% macro id_of(key) -%}
    coalesce({{ key.split('.')[-1] }}_ids.text_id, cast({{ key }} as string))
{%- endmacro %}


{# Model: the task's ids that are not whole numbers. #}
{% macro text_ids(task) %}
select
    ids.key as text_key,
    ids.id as text_id
from {{ raw_input(task, 'ids') }} as ids
{% endmacro %}


{# Model: the rows that the reader could not read and was told to set aside. #}
{% macro set_aside_rows(task) %}
select
    bad.file,
    cast(bad.line as bigint) as line,
    bad.reason,
    bad.text
from {{ raw_input(task, 'set_aside') }} as bad
{% endmacro %}


{# Model: what the reader made of the files. Spark is given a saved table only if some model depends on it. #}
{% macro reading_notes(task) %}
-- depends_on: {{ staged(task, 'feature_kinds') }}
select
    notes.check_name,
    notes.amount,
    notes.message
from {{ raw_input(task, 'notes') }} as notes
{% endmacro %}


{# Model: one row per item of the item file, which may repeat items. #}
{% macro item_catalogue(task) %}
select
    items.item_key,
    min(items.name) as item_name,
    min(items.category_key) as category_key
    {%- for feature in named_features(task, 'items') %},
    min(items.{{ feature.name }}) as {{ feature.name }}
    {%- endfor %}
from {{ raw_input(task, 'items') }} as items
where items.item_key is not null
group by items.item_key
{% endmacro %}


{# Model: one row per item of the item file or named in the log. The file's name wins. The log's is taken from all
   its days, so it is kept apart from the catalogue, which features read. #}
{% macro item_names(task) %}
select
    item_key,
    coalesce(nullif(trim(items.item_name), ''), logged.name) as item_name
from {{ staged(task, 'items') }} as items
full join {{ raw_input(task, 'item_names') }} as logged using (item_key)
{% endmacro %}
