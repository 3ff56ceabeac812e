-- One row per behaviour: the visits (a user, an item and a day) that had it, and how many of them ended in a purchase.
with counted as (
    select
        {% for count in behavior_counts().values() %}
            count(case when {{ count }} > 0 then 1 end) as {{ count }},
            count(case when {{ count }} > 0 and buys > 0 then 1 end) as {{ count }}_bought,
        {% endfor %}
        count(*) as visits
    from {{ ref('int_log__pair_days') }}
)

{% for kind, count in behavior_counts().items() %}
    select
        {{ loop.index }} as step,
        '{{ kind }}' as behavior,
        {{ count }} as visits,
        {{ ratio(count, 'counted.visits') }} as share_of_visits,
        {{ ratio(count ~ '_bought', count) }} as bought_same_day
    from counted
    {{ 'union all' if not loop.last }}
{% endfor %}
