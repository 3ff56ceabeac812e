{# Items in each list: the metric's 20, or more where the user wants more recommendations. #}
{% macro session_list_length() -%}
    {{ return([20, whole_setting('nextbuy_top_n')] | max) }}
{%- endmacro %}


{# The strongest of the offers of these folds, in order, for each method (or one `method`), session and objective. #}
{% macro session_lists(fold_ids, method=none) %}
select
    fold_id,
    method,
    session_key,
    objective,
    cast(row_number() over (
        partition by fold_id, method, session_key, objective order by score desc nulls last, item_key asc
    ) as int) as position,
    item_key,
    score
from {{ ref('int_session__offers') }}
where fold_id in ({{ fold_ids | join(', ') }}){% if method %} and method = {{ method }}{% endif %}
qualify position <= {{ session_list_length() }}
{% endmacro %}


{# The chosen method as a literal, which spares the engine every other method's part of the offers. #}
{% macro session_chosen_method() %}
    {% set query %}select method from {{ ref('int_session__choice') }}{% endset %}
    {% if is_building() %}{{ text_literal(run_query(query)[0][0]) }}{% else %}({{ query }}){% endif %}
{% endmacro %}


{# A table of the three things to predict. #}
{% macro session_objectives() -%}
    (values ('clicks'), ('carts'), ('orders')) as objectives (objective)
{%- endmacro %}


{# What the recommendations aim at: the log's commonest type of event, so clicks unless it holds only purchases. #}
{% macro session_main_objective() -%}
    (
        select event_type from {{ ref('stg_session__census') }} where set_aside is null
        group by event_type order by sum(events) desc, event_type limit 1
    )
{%- endmacro %}


{# The objective that an event of this kind counts for. #}
{% macro session_event_type(kind) -%}
    case {{ kind }} when 'buy' then 'orders' when 'cart' then 'carts' else 'clicks' end
{%- endmacro %}
