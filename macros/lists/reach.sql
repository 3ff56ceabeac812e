{# Model body: precision and recall of the first n recommendations, for n up to nextbuy_top_n, on the test folds.
   `ranked` has fold_id, rank and the keys; `actual` has fold_id and the keys; both hold test folds only. #}
{% macro top_n_quality(task, ranked, actual, keys) %}
{{ config(tags=['backtest']) }}
select
    sizes.n,
    cast(sum(ranks.hits) as bigint) as hits,
    cast(sum(ranks.listed) as bigint) as listed,
    totals.actual,
    {{ ratio('sum(ranks.hits)', 'sum(ranks.listed)') }} as precision,
    {{ ratio('sum(ranks.hits)', 'totals.actual') }} as recall,
    {{ is_simulated(task) }} as simulated
from (
    select offers.rank, count(*) as listed, count(truth.fold_id) as hits
    from {{ ranked }} as offers
    left join {{ actual }} as truth
        on offers.fold_id = truth.fold_id{% for key in keys %} and offers.{{ key }} = truth.{{ key }}{% endfor %}
    group by offers.rank
) as ranks
inner join {{ numbers(whole_setting('nextbuy_top_n') + 1) }} as sizes on ranks.rank <= sizes.n
cross join (select count(*) as actual from {{ actual }}) as totals
group by sizes.n, totals.actual
{% endmacro %}


{# Model body: candidate recall by role. `candidates` has role, candidates and reached; `actuals` has role and actual. #}
{% macro ceiling(candidates, actuals) %}
select
    truth.role,
    'all' as part,
    coalesce(offers.candidates, 0) as candidates,
    coalesce(offers.reached, 0) as reached,
    truth.actual,
    {{ ratio('coalesce(offers.reached, 0)', 'truth.actual') }} as candidate_recall
from {{ actuals }} as truth
left join {{ candidates }} as offers on truth.role = offers.role
{% endmacro %}
