-- One row per cutoff, period and item among the most popular of that period. They fill short lists.
with items as (select * from {{ ref('int_session__items') }})

{% for period, measure in [('ever', 'events'), ('7d', 'events_7d')] %}
    select
        is_backtest,
        '{{ period }}' as period,
        item_key,
        (row_number() over (partition by is_backtest order by {{ measure }} desc, item_key asc))::int as popularity_rank
    from items
    qualify popularity_rank <= {{ session_list_length() }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
