{# Model body: one row per fold, method, scope and customer who bought: what their list hit. `lists` is as `ranked_lists`
   gives it, and `bought` has fold_id, user_key, item_key, is_new and revenue. The scope `all` holds the list against all
   that was bought, and `new` holds the list of never-bought items against first-time purchases. #}
{% macro list_tallies(lists, bought) %}
with scopes as (select 'all' as scope union all select 'new'),

wanted as (
    select fold_id, scope, user_key, count(*) as actual, {{ amount_sum('revenue') }} as revenue
    from {{ bought }}
    inner join scopes on scope = 'all' or is_new
    group by fold_id, scope, user_key
),

offered as (
    select
        fold_id,
        offers.method,
        scopes.scope,
        user_key,
        count(*) as listed,
        count(truth.is_new) as hits,
        {{ amount_sum('truth.revenue') }} as hit_revenue
    from {{ lists }} as offers
    inner join scopes on case scopes.scope when 'all' then offers.rank else offers.new_rank end is not null
    left join {{ bought }} as truth using (fold_id, user_key, item_key)
    group by fold_id, offers.method, scopes.scope, user_key
)

select * from offered inner join wanted using (fold_id, scope, user_key)
{% endmacro %}


{# What rows of `list_tallies` add up to. Recall is the mean over customers, so that a wholesaler counts as one. #}
{% macro list_totals() -%}
    cast(count(*) as bigint) as customers,
    cast(count(case when hits > 0 then 1 end) as bigint) as customers_hit,
    cast(sum(hits) as bigint) as hits,
    cast(sum(listed) as bigint) as listed,
    cast(sum(actual) as bigint) as actual,
    {{ exact_sum(ratio('hits', 'actual')) }} as recalls
{%- endmacro %}


{# What the customers of rows of `list_tallies` spent on listed items, and on all. #}
{% macro list_revenues() -%}
    {{ amount_sum('coalesce(hit_revenue, 0 * revenue)') }} as hit_revenue,
    {{ amount_sum('revenue') }} as revenue
{%- endmacro %}


{# The three measures of a list, over rows of `list_totals` that each count `times` times. #}
{% macro list_measures(times=1) -%}
    {{ ratio('sum(hits * ' ~ times ~ ')', 'sum(listed * ' ~ times ~ ')') }} as precision,
    {{ ratio(exact_sum('recalls * ' ~ times), 'sum(customers * ' ~ times ~ ')') }} as recall,
    {{ ratio('sum(customers_hit * ' ~ times ~ ')', 'sum(customers * ' ~ times ~ ')') }} as hit_rate
{%- endmacro %}


{# Model: each method's lists on the scoreboard's resamples of the customers. #}
{% macro list_resamples(task) %}
{{ config(tags=['backtest']) }}

with buckets as (
    select folds.role, method, scope, {{ resample_bucket('user_key') }} as bucket, {{ list_totals() }}
    from {{ ref('int_' ~ task ~ '__list_tallies') }}
    inner join {{ ref(task ~ '_folds') }} as folds using (fold_id)
    group by 1, 2, 3, 4
)

select role, method, scope, copies.resample, {{ list_measures('copies.times') }}
from buckets
inner join ({{ resample_copies() }}) as copies using (bucket)
group by role, method, scope, copies.resample
{% endmacro %}


{# Model: the rule that makes the lists. Null, for the model, unless a rule's recall on the validate folds beats the
   model's in nine resamples of ten. With it, the recall that live lists of the same shape are held to. #}
{% macro list_choice(task) %}
{{ config(tags=['learned']) }}

with scores as (
    select * from {{ ref('int_' ~ task ~ '__list_resamples') }} where role = 'validate' and scope = 'all'
),

winners as (
    select rules.method, max(case when rules.resample = 0 then rules.recall end) as recall
    from scores as rules
    inner join scores as model on rules.resample = model.resample and model.method not in {{ list_rules() }}
    group by rules.method
    having avg(case when rules.recall > model.recall then 1 else 0 end) >= 0.9
),

choice as (select (select method from winners order by recall desc, method limit 1) as rule)

select
    choice.rule,
    {{ whole_setting('nextbuy_top_n') }} as top_n,
    {{ new_items_setting() }} as new_items,
    coalesce(max(case when role = 'test' then recall end), max(recall)) as recall
from choice
left join {{ ref('int_' ~ task ~ '__list_resamples') }} as scores
    on
        scores.resample = 0 and scores.scope = 'all'
        and coalesce(scores.method = choice.rule, scores.method not in {{ list_rules() }})
group by choice.rule
{% endmacro %}


{# Model: every method's lists on the validate and the test folds. #}
{% macro list_scoreboard(task) %}
{{ config(tags=['backtest']) }}
{%- set measures = ['precision', 'recall', 'hit_rate'] %}

with totals as (
    select
        folds.role,
        method,
        scope,
        {{ list_totals() }},
        {{ list_revenues() }}
    from {{ ref('int_' ~ task ~ '__list_tallies') }}
    inner join {{ ref(task ~ '_folds') }} as folds using (fold_id)
    group by folds.role, method, scope
),

measured as (
    select
        {%- for measure in measures %}
        max(case when resample = 0 then {{ measure }} end) as {{ measure }},
        {{ interval_of('case when resample > 0 then ' ~ measure ~ ' end', measure) }},
        {%- endfor %}
        role,
        method,
        scope
    from {{ ref('int_' ~ task ~ '__list_resamples') }}
    group by role, method, scope
)

select
    role,
    method,
    scope,
    {%- for measure in measures %}
    {{ measure }},
    {{ measure }}_low,
    {{ measure }}_high,
    {%- endfor %}
    customers,
    hits,
    listed,
    actual,
    hit_revenue,
    revenue,
    {{ makes_the_lists(task, 'method') }} as chosen,
    {{ is_simulated(task) }} as simulated
from totals
inner join measured using (role, method, scope)
{% endmacro %}
