-- One row per role, ranking and tenth of the customers: what the chosen method expected of them, and what they did.
{{ config(tags=['backtest']) }}

with backtest as ({{ customer_backtest() }}),

choice as (select * from {{ ref('int_customer__choice') }}),

chosen as (select backtest.* from backtest inner join choice on backtest.method = choice.method),

ranked as (
    {% for ranking in ['buy_probability', 'expected_spend'] %}
        select
            *,
            '{{ ranking }}' as ranked_by,
            ntile(10) over (partition by fold_id order by {{ ranking }} desc, user_key) as decile
        from chosen
        where {{ ranking }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    role,
    ranked_by,
    cast(decile as int) as decile,
    count(*) as customers,
    {{ exact_sum('buy_probability') }} as expected_buyers,
    cast(sum(bought) as bigint) as buyers,
    {{ amount_sum('expected_spend') }} as expected_spend,
    {{ amount_sum('spend') }} as actual_spend,
    {{ is_simulated('customer') }} as simulated
from ranked
group by role, ranked_by, decile
