with actual as (
    select * from {{ ref('int_session__labels') }}
    where role = 'test' and objective = {{ session_main_objective() }}
),

ranked as (
    select
        lists.*,
        lists.position as rank
    from {{ ref('int_session__backtest_lists') }} as lists
    inner join {{ ref('int_session__choice') }} as choice on lists.method = choice.method
    where lists.fold_id in (select actual.fold_id from actual) and lists.objective = {{ session_main_objective() }}
)

{{ top_n_quality('session', 'ranked', 'actual', ['session_key', 'item_key']) }}
