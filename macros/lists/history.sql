{# The columns that every task's list history has, from `lists` as `ranked_lists` gives them, `join_ids` of their keys,
   and int_<task>__list_choice and __fitted as `choice` and `fitted`. A list of another shape than the backtest's is
   not held to its recall. #}
{% macro list_history_columns(task) -%}
    {{ run_time() }} as predicted_at,
    lists.method,
    {{ makes_the_lists(task, 'lists.method') }} as chosen,
    {{ id_of('lists.user_key') }} as user_id,
    lists.rank,
    {{ id_of('lists.item_key') }} as item_id,
    lists.is_new,
    case
        when choice.top_n = {{ whole_setting('nextbuy_top_n') }} and choice.new_items = {{ new_items_setting() }}
            then choice.recall
    end as backtest_recall,
    fitted.last_day as fitted_day
{%- endmacro %}


{# The end of <task>_list_outcomes. `history` has the rows of the list history that can be judged, with a fold_id for
   each prediction, which the columns `key` identify. `bought` has fold_id, user_key, item_key and revenue, with ids
   for keys. A log that shows fewer purchases than a kept row knows less, and leaves that row as it is.
   With `needs_buyers`, a prediction has no row until somebody has bought. `standing` is as in `outcomes`. #}
{% macro list_outcomes(task, history, bought, key, needs_buyers=false, standing=none) %}
{{ keep_history(key=key) }}
{%- set about = (key + ['predicted_at', 'method', 'chosen', 'backtest_recall', 'fitted_day']) | unique | join(', ') %}
with lists as (
    select fold_id, method, user_id as user_key, item_id as item_key, rank, cast(null as int) as new_rank
    from {{ history }}
),

purchases as (select *, false as is_new from {{ bought }}),

totals as (
    select
        fold_id,
        method,
        {{ list_totals() }},
        {{ exact_sum('power(' ~ ratio('hits', 'actual') ~ ', 2)') }} as squares,
        {{ list_revenues() }}
    from ({{ list_tallies('lists', 'purchases') }}) as tallies
    group by fold_id, method
),

measured as (
    select
        fold_id,
        method,
        {{ list_measures() }},
        1.96 * sqrt(greatest(0, max(squares / customers - power(recalls / customers, 2))) / max(customers)) as margin
    from totals
    group by fold_id, method
),

judged as (
    select
        {{ about }},
        precision,
        recall,
        recall - least(margin, recall) as recall_low,
        recall + least(margin, 1 - recall) as recall_high,
        hit_rate,
        {%- for count in ['customers', 'hits', 'listed', 'actual'] %}
        coalesce({{ count }}, 0) as {{ count }},
        {%- endfor %}
        hit_revenue,
        revenue,
        coalesce(chosen and customers >= 30 and recall + margin < 0.8 * backtest_recall, false) as is_below_backtest,
        {{ is_simulated(task) }} as simulated
    from (select distinct fold_id, {{ about }} from {{ history }}) as made
    {{ 'inner' if needs_buyers else 'left' }} join totals using (fold_id, method)
    left join measured using (fold_id, method)
)

select judged.* from judged
{%- if has_history() %}
anti join {{ standing or this }} as kept
    on {% for column in key %}judged.{{ column }} = kept.{{ column }} and {% endfor %}judged.actual < kept.actual
{%- endif %}
{% endmacro %}


{# Model: at most one row, which says that it is time to refit: the model in use made the latest lists that enough
   customers have judged, and they fell clearly below its backtest. `when` is the outcomes' column that dates them. #}
{% macro refit_advice(task, when) %}
{{ config(post_hook='{{ nextbuy.log_checks(this) }}') }}

select
    'time to refit' as check_name,
    'warning' as level,
    concat(
        'It is time to refit. The lists of ', cast(cast(latest.{{ when }} as date) as string), ' held ',
        cast(round(100 * latest.recall) as int), '% of what a customer bought, against ',
        cast(round(100 * latest.backtest_recall) as int), '% in the backtest.'
    ) as message
from (
    select * from {{ ref(task ~ '_list_outcomes') }}
    where chosen and customers >= 30
    order by {{ when }} desc, predicted_at desc
    limit 1
) as latest
inner join {{ ref('int_' ~ task ~ '__fitted') }} as fitted on latest.fitted_day = fitted.last_day
where latest.is_below_backtest
{% endmacro %}
